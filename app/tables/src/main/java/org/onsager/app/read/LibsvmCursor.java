package org.onsager.app.read;

import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.onsager.app.data.Missing;
import org.onsager.app.io.Options;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Numbers;
import org.onsager.scorer.row.CellText;
import org.onsager.scorer.row.SparseRow;

/** Steps through the lines "label index:value index:value # comment" of a LIBSVM file. */
final class LibsvmCursor {
  private static final Pattern START =
      Pattern.compile("([^\\s;:]+\\s+)?(qid:\\d+\\s+)?-?\\d+:[^\\s,;:]+(\\s+\\S+:.*|\\s*)");

  private final TextSource source;
  private final NumberReader numbers = NumberReader.plain();
  private final SparseRow entries = new SparseRow();
  private long row;
  private long line;
  private String label = "";
  private boolean complete;

  LibsvmCursor(TextSource source) {
    this.source = source;
    if (source.file().na().isPresent() || source.file().header().orElse(false)) {
      throw InvalidInputException.of(
          "%s is a LIBSVM file, which does not take %s. Leave it out.",
          source.file(), source.file().na().isPresent() ? Options.NA : Options.HEADER);
    }
  }

  /** Whether the first line that is more than a bare label has index:value pairs. */
  static boolean recognizes(String sample) {
    return sample
        .lines()
        .map(LibsvmCursor::withoutComment)
        .filter(text -> !text.isEmpty() && Numbers.parse(text).isEmpty())
        .limit(1)
        .anyMatch(text -> START.matcher(text).matches());
  }

  private static String withoutComment(String text) {
    int hash = text.indexOf('#');
    return (hash < 0 ? text : text.substring(0, hash)).strip();
  }

  boolean next() throws IOException {
    for (String text; (text = source.reader().readLine()) != null; ) {
      line++;
      String content = withoutComment(text);
      if (!content.isEmpty()) {
        row++;
        parse(content);
        return true;
      }
    }
    return false;
  }

  private void parse(String content) {
    char[] text = content.toCharArray();
    entries.clear();
    label = "";
    complete = true;
    boolean ascending = true;
    for (int start = 0, end; start < text.length; start = end + 1) {
      int colon = -1;
      for (end = start; end < text.length && !CellText.isSpace(text[end]); end++) {
        colon = text[end] == ':' ? end : colon;
      }
      if (start == 0 && colon < 0) {
        label = content.substring(0, end);
      } else if (end > start && !content.startsWith("qid:", start)) {
        int index = index(content, start, colon, end);
        ascending &= entries.size() == 0 || index > entries.column(entries.size() - 1);
        double value = numbers.read(text, colon + 1, end);
        if (Double.isNaN(value)) {
          skipMissing(Integer.toString(index), content.substring(colon + 1, end));
        }
        entries.add(index, value);
      }
    }
    if (!ascending) {
      requireDistinctIndices();
    }
  }

  private int index(String content, int start, int colon, int end) {
    long index = colon > start ? 0 : -1;
    for (int at = start; at < colon && index >= 0; at++) {
      char digit = content.charAt(at);
      index =
          digit >= '0' && digit <= '9'
              ? Math.min(10 * index + (digit - '0'), Integer.MAX_VALUE)
              : -1;
    }
    if (index < 0) {
      String word = Cells.quoted(content.substring(start, end));
      throw error("%s is not index:value, with a whole index of 0 or more.", word);
    }
    if (index >= Integer.MAX_VALUE) {
      throw error(
          "the index %s is above the limit of %s. Number the columns consecutively.",
          Cells.quoted(content.substring(start, colon)), Integer.MAX_VALUE - 1);
    }
    return (int) index;
  }

  private void requireDistinctIndices() {
    Set<Integer> seen = new HashSet<>();
    for (int k = 0; k < entries.size(); k++) {
      if (!seen.add(entries.column(k))) {
        throw error("the index %s is given twice.", entries.column(k));
      }
    }
  }

  private void skipMissing(String column, String text) {
    if (!CellText.isMissing(text)) {
      throw place()
          .errorIn(column, Message.format("%s is not a finite number.", Cells.quoted(text)));
    }
    if (source.file().missing().orElse(Missing.ERROR) != Missing.DROP) {
      String mend = "Fill it in, or pass %s; LIBSVM rows are not filled with means.";
      throw place()
          .errorIn(column, Message.of("the value is missing.").mend(mend, Options.MISSING_DROP));
    }
    complete = false;
  }

  /** Reads the label, which only a fit needs. Call it before {@link #isComplete}. */
  double readLabel() {
    double value = numbers.read(label.toCharArray(), 0, label.length());
    if (Double.isNaN(value)) {
      skipMissing("label", label);
    }
    return value;
  }

  /** A line of CSV is one long word, and must not pass for a label with no entries. */
  void requirePlausibleLabel() {
    if (!CellText.isMissing(label) && Numbers.parse(label).isEmpty()) {
      throw error(
          "%s is not a label. The model was fitted to a LIBSVM file, and needs one here too.",
          Cells.quoted(label));
    }
  }

  /** False for a row that is to be dropped. */
  boolean isComplete() {
    return complete;
  }

  /** The entries under the file's own indices. */
  SparseRow entries() {
    return entries;
  }

  InvalidInputException error(String template, Object... values) {
    return place().error(template, values);
  }

  Place place() {
    return new Place(source.file(), row, line);
  }
}
