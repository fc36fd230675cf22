package org.onsager.app.read;

import java.util.Iterator;
import java.util.regex.Pattern;
import org.onsager.app.data.DataFile;
import org.onsager.app.io.Options;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Numbers;
import tools.jackson.core.io.NumberInput;

/** Reads decimal numbers, correctly rounded and without allocating. Belongs to one thread. */
final class NumberReader {
  private static final Pattern ONE_MARK = Pattern.compile("[-+−]?\\d*[.,]\\d+([eE][-+]?\\d+)?");
  private static final Pattern MAYBE_THOUSANDS = Pattern.compile("[-+−]?[1-9]\\d{0,2}[.,]\\d{3}");

  /** Thousands and decimals in one number, which can be read in only one way. */
  private static final Pattern POINT_AFTER_THOUSANDS = grouped('.', "\\.\\d+");

  private static final Pattern COMMA_AFTER_THOUSANDS = grouped(',', ",\\d+");

  private final char mark;
  private final Pattern grouped;
  private char[] plain = new char[32];

  /** Whole numbers may have thousands separators only if the mark was declared. */
  private NumberReader(char mark, boolean declared) {
    this.mark = mark;
    this.grouped =
        declared
            ? grouped(mark, "([" + mark + "]\\d*)?")
            : mark == '.' ? POINT_AFTER_THOUSANDS : COMMA_AFTER_THOUSANDS;
  }

  private static Pattern grouped(char mark, String fraction) {
    String separators = "[" + (mark == '.' ? ',' : '.') + "'’\\h]";
    return Pattern.compile("[-+−]?[1-9]\\d{0,2}(" + separators + "\\d{3})++" + fraction);
  }

  static NumberReader plain() {
    return new NumberReader('.', false);
  }

  /**
   * The reader for the declared decimal mark, or else for the one that these cells show.
   *
   * @param pointIsUsual whether 1.234 needs no further evidence, as it does where semicolons hint
   *     at a decimal comma
   */
  static NumberReader of(DataFile file, Iterator<String> cells, boolean pointIsUsual) {
    if (file.decimal().isPresent()) {
      return new NumberReader(file.decimal().get(), true);
    }
    String doubtful = null;
    while (cells.hasNext()) {
      String cell = cells.next();
      if (ONE_MARK.matcher(cell).matches()) {
        char mark = cell.indexOf(',') < 0 ? '.' : ',';
        if ((mark == '.' && pointIsUsual) || !MAYBE_THOUSANDS.matcher(cell).matches()) {
          return new NumberReader(mark, false);
        }
        doubtful = cell;
      } else if (POINT_AFTER_THOUSANDS.matcher(cell).matches()) {
        return new NumberReader('.', false);
      } else if (COMMA_AFTER_THOUSANDS.matcher(cell).matches()) {
        return new NumberReader(',', false);
      }
    }
    if (doubtful != null) {
      throw new InvalidInputException(
          Message.format(
                  "%s is ambiguous: the mark in '%s' may set off decimals or thousands.",
                  file, doubtful)
              .mend(
                  "Name the decimal mark with %s or %s",
                  Options.DECIMAL.to(",", "','"), Options.DECIMAL.to(".", "'.'")));
    }
    return plain();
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
    double value = readPlain(text, start, end);
    // Words are spared the pattern.
    if (Double.isNaN(value) && end > start && !Character.isLetter(text[start])) {
      String cell = new String(text, start, end - start);
      if (grouped.matcher(cell).matches()) {
        char[] digits = cell.replaceAll("[^-+−\\d" + mark + "]", "").toCharArray();
        return readPlain(digits, 0, digits.length);
      }
    }
    return value;
  }

  private double readPlain(char[] text, int start, int end) {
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
                "%s is not a plain number with the decimal mark '%s'.", Cells.quoted(text), mark)
            .mend(
                "Remove any unit; %s names the mark and allows thousands separators.",
                Options.DECIMAL)
        : Message.format("%s is not a number.", Cells.quoted(text));
  }
}
