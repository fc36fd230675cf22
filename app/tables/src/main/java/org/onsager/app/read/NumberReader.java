package org.onsager.app.read;

import java.util.Iterator;
import java.util.Optional;
import java.util.regex.Pattern;
import org.onsager.app.data.DataFile;
import org.onsager.app.io.Options;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Numbers;
import org.onsager.scorer.row.Amount;
import tools.jackson.core.io.NumberInput;

/** Reads decimal numbers, correctly rounded and without allocating. Belongs to one thread. */
final class NumberReader {
  private static final Pattern ONE_MARK = Pattern.compile("[-+−]?\\d*[.,]\\d+([eE][-+]?\\d+)?");
  private static final Pattern MAYBE_THOUSANDS = Pattern.compile("[-+−]?[1-9]\\d{0,2}[.,]\\d{3}");

  /** Thousands and decimals in one number, or several commas, can be read in only one way. */
  private static final Pattern POINT_AFTER_THOUSANDS =
      Pattern.compile("-?[1-9]\\d{0,2}(([,'’\\h]\\d{3})++\\.\\d+|(,\\d{3}){2,})");

  private static final Pattern COMMA_AFTER_THOUSANDS =
      Pattern.compile("-?[1-9]\\d{0,2}([.'’\\h]\\d{3})++,\\d+");

  /**
   * A symbol before the number, or parentheses around it, is the way of those who write a point.
   */
  private static final Pattern ENGLISH = Pattern.compile("[-+−]?[$£¥₹].*|\\([^€%]*");

  private final char mark;

  /** Whether the mark was declared or shown, and not merely assumed. */
  private final boolean settled;

  private char[] plain = new char[32];

  private NumberReader(char mark, boolean settled) {
    this.mark = mark;
    this.settled = settled;
  }

  static NumberReader plain() {
    return new NumberReader('.', false);
  }

  /**
   * The reader for the declared decimal mark, or else for the one that these cells show.
   *
   * @param pointIsUsual whether 1.234 needs no further evidence, as it does where semicolons hint
   *     at a decimal comma
   * @param trained the mark of a model's training file, which holds if the cells show none
   */
  static NumberReader of(
      DataFile file, Iterator<String> cells, boolean pointIsUsual, Optional<Character> trained) {
    if (file.decimal().isPresent()) {
      return new NumberReader(file.decimal().get(), true);
    }
    String doubtful = null;
    Optional<Character> likely = trained;
    while (cells.hasNext()) {
      String cell = cells.next();
      String figure = ONE_MARK.matcher(cell).matches() ? cell : Amount.figure(cell);
      if (ONE_MARK.matcher(figure).matches()) {
        char mark = figure.indexOf(',') < 0 ? '.' : ',';
        if (!MAYBE_THOUSANDS.matcher(figure).matches()
            || (mark == '.' && pointIsUsual && trained.isEmpty() && !cell.contains("€"))) {
          return new NumberReader(mark, true);
        }
        doubtful = cell;
        if (pointIsUsual && (mark == '.' ? figure.equals(cell) : ENGLISH.matcher(cell).matches())) {
          likely = likely.or(() -> Optional.of('.'));
        }
      } else if (POINT_AFTER_THOUSANDS.matcher(figure).matches()) {
        return new NumberReader('.', true);
      } else if (COMMA_AFTER_THOUSANDS.matcher(figure).matches()) {
        return new NumberReader(',', true);
      }
    }
    if (doubtful != null && likely.isEmpty()) {
      throw new InvalidInputException(
          Message.format(
                  "%s is ambiguous: the mark in '%s' may set off decimals or thousands.",
                  file, doubtful)
              .mend(
                  "Name the decimal mark with %s or %s",
                  Options.DECIMAL.to(",", "','"), Options.DECIMAL.to(".", "'.'")));
    }
    return likely.map(mark -> new NumberReader(mark, true)).orElseGet(NumberReader::plain);
  }

  char mark() {
    return mark;
  }

  /** The mark, unless it is merely assumed. */
  Optional<Character> settledMark() {
    return Optional.of(mark).filter(unused -> settled);
  }

  /** Amounts of this unit, under this reader's mark. */
  Amount amounts(String unit) {
    return new Amount(unit, mark);
  }

  /** The number of a cell that has this unit or none; NaN if it has no number, or either of two. */
  double amount(String text, String unit) {
    return !settled
            && MAYBE_THOUSANDS.matcher(Amount.figure(text)).matches()
            && text.contains(",")
            && !ENGLISH.matcher(text).matches()
        ? Double.NaN
        : amounts(unit).read(text);
  }

  /** The number in the characters from {@code start} up to {@code end}, or NaN if there is none. */
  double read(char[] text, int start, int end) {
    double value = ShortDecimal.read(text, start, end, mark);
    return Double.isNaN(value) ? readAny(text, start, end) : value;
  }

  double read(String text) {
    return read(text.toCharArray(), 0, text.length());
  }

  /** As {@link #read}, without the fast path. */
  double readAny(char[] text, int start, int end) {
    int length = end - start;
    if (length > plain.length) {
      plain = new char[length];
    }
    System.arraycopy(text, start, plain, 0, length);
    int first = afterSign(0, length);
    int at = afterDigits(first, length);
    int digits = at - first;
    if (at < length && plain[at] == mark) {
      plain[at] = '.';
      int fraction = at + 1;
      at = afterDigits(fraction, length);
      digits += at - fraction;
    }
    if (at < length && (plain[at] == 'e' || plain[at] == 'E')) {
      int exponent = afterSign(at + 1, length);
      at = afterDigits(exponent, length);
      if (at == exponent) {
        return Double.NaN;
      }
    }
    if (digits == 0 || at < length) {
      return Double.NaN;
    }
    // Adding zero turns −0 into 0, so that the two are one label.
    double value = NumberInput.parseDouble(plain, 0, length, true) + 0.0;
    return Double.isFinite(value) ? value : Double.NaN;
  }

  private int afterSign(int at, int length) {
    if (at < length && plain[at] == '−') {
      plain[at] = '-';
    }
    return at < length && (plain[at] == '-' || plain[at] == '+') ? at + 1 : at;
  }

  private int afterDigits(int start, int length) {
    int at = start;
    while (at < length && plain[at] >= '0' && plain[at] <= '9') {
      at++;
    }
    return at;
  }

  /** Why the text was not read and, unless it is a plain word, the mend. */
  Message problem(String text) {
    if (Numbers.parse(text).isEmpty() && text.matches("[-+]?[\\d.]+[eE]\\+?\\d{3,}")) {
      return Message.format("%s is too large a number.", Cells.quoted(text));
    }
    return Cells.looksNumeric(text)
        ? Message.format(
                "%s is not a number with the decimal mark '%s' and its column's unit.",
                Cells.quoted(text), mark)
            .mend("Write the column in one unit; %s names the mark.", Options.DECIMAL)
        : Message.format("%s is not a number.", Cells.quoted(text));
  }
}
