package org.onsager.formats;

import com.google.common.io.CountingInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.math.BigDecimal;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.ParseException;
import java.text.SimpleDateFormat;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TimeZone;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;
import org.onsager.app.data.DataFile;
import org.onsager.app.data.DataReader;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Numbers;

/** A file in Weka's attribute-relation format, with dense or sparse rows. */
final class ArffRows implements RowSource {
  /** Quoted text with backslash escapes, a brace, a comment, or a word. */
  private static final Pattern TOKEN =
      Pattern.compile("'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|[{}]|%.*|[^\\s,{}%]++");

  /** In octal, as Weka's tokenizer reads it; in hexadecimal, as Python writes it; or a letter. */
  private static final Pattern ESCAPE =
      Pattern.compile("\\\\(?:([0-3][0-7]{2}|[0-7]{1,2})|u(\\p{XDigit}{4})|(.))");

  /**
   * A column.
   *
   * @param zero what a sparse row leaves out
   */
  private record Attribute(Object name, String zero, Function<String, Object> value) {}

  /** A number whose text is that of the file. */
  private static final class Written extends BigDecimal {
    private static final long serialVersionUID = 1;
    private final String text;

    Written(String text) {
      super(text);
      this.text = text;
    }

    @Override
    public String toString() {
      return text;
    }
  }

  private final Path path;
  private final long size;
  private final CountingInputStream bytes;
  private final BufferedReader lines;
  private final List<Attribute> attributes = new ArrayList<>();
  private long line;
  private long given;
  private List<String> waiting = List.of();

  ArffRows(DataFile file) throws IOException {
    this.path = file.path();
    this.size = Files.size(path);
    this.bytes = new CountingInputStream(Files.newInputStream(path));
    this.lines =
        new BufferedReader(
            new InputStreamReader(
                path.toString().toLowerCase(Locale.ROOT).endsWith(".gz")
                    ? new GZIPInputStream(bytes)
                    : bytes,
                file.encoding().newDecoder()));
  }

  @Override
  public Optional<List<?>> next() throws IOException {
    if (given++ == 0) {
      readHeader();
      return Optional.of(attributes.stream().map(Attribute::name).toList());
    }
    if (given > line) {
      waiting = nextTokens();
    }
    // A line without a row is a blank one, so that a message gives the file's own number.
    if (given < line || (given == line && waiting.isEmpty())) {
      return Optional.of(List.of());
    }
    return waiting.isEmpty() ? Optional.empty() : Optional.of(row(waiting));
  }

  @Override
  public long estimateLeft() {
    return line == 0 || bytes.getCount() > size
        ? Long.MAX_VALUE
        : (long) (line * ((double) size / bytes.getCount() - 1));
  }

  /** Those of the next line that has any; none at the end. */
  private List<String> nextTokens() throws IOException {
    List<String> tokens = new ArrayList<>();
    try {
      for (String text; tokens.isEmpty() && (text = lines.readLine()) != null; ) {
        line++;
        Matcher token = TOKEN.matcher(text.startsWith("\uFEFF") ? text.substring(1) : text);
        while (token.find() && !token.group().startsWith("%")) {
          tokens.add(token.group());
        }
      }
    } catch (CharacterCodingException e) {
      throw new InvalidInputException(
          Message.format("%s has text in another encoding.", path)
              .mend("Name it with %s.", Message.Setting.of("encoding", "withEncoding")));
    }
    return tokens;
  }

  private static String unquoted(String token) {
    if (token.length() < 2
        || "'\"".indexOf(token.charAt(0)) < 0
        || !token.endsWith(token.substring(0, 1))) {
      return token;
    }
    return ESCAPE
        .matcher(token.substring(1, token.length() - 1))
        .replaceAll(escape -> Matcher.quoteReplacement(Character.toString(character(escape))));
  }

  private static int character(MatchResult escape) {
    if (escape.group(3) == null) {
      return escape.group(1) != null
          ? Integer.parseInt(escape.group(1), 8)
          : Integer.parseInt(escape.group(2), 16);
    }
    int control = "abtnvfr".indexOf(escape.group(3));
    // These are the characters 7 to 13.
    return control < 0 ? escape.group(3).codePointAt(0) : 7 + control;
  }

  private void readHeader() throws IOException {
    boolean withinBag = false;
    while (true) {
      List<String> tokens = nextTokens();
      String keyword = tokens.isEmpty() ? "" : tokens.get(0).toLowerCase(Locale.ROOT);
      if (keyword.equals("@data") && !attributes.isEmpty()) {
        return;
      }
      if (withinBag && !tokens.isEmpty()) {
        withinBag = !keyword.equals("@end");
      } else if (keyword.equals("@attribute") && tokens.size() > 2) {
        attributes.add(attribute(unquoted(tokens.get(1)), tokens.subList(2, tokens.size())));
        withinBag = tokens.get(2).equalsIgnoreCase("relational");
      } else if (!keyword.equals("@relation")) {
        throw error("expected @relation, @attribute with a name and a type, or after those @data.");
      }
    }
  }

  private Attribute attribute(String name, List<String> type) {
    return switch (type.get(0).toLowerCase(Locale.ROOT)) {
      case "numeric", "real", "integer" -> new Attribute(name, "0", text -> number(name, text));
      case "string" -> new Attribute(name, "?", text -> text);
      case "relational" -> new Attribute(new DataReader.Nested(name), "?", text -> "");
      case "date" -> dates(name, type.size() > 1 ? unquoted(type.get(1)) : "yyyy-MM-dd'T'HH:mm:ss");
      case "{" -> {
        if (type.size() < 3 || !type.get(type.size() - 1).equals("}")) {
          throw error("the values of '" + name + "' must stand between braces, on one line.");
        }
        Set<String> levels =
            type.subList(1, type.size() - 1).stream()
                .map(ArffRows::unquoted)
                .collect(Collectors.toSet());
        yield new Attribute(
            new DataReader.Category(name),
            type.get(1),
            text -> {
              if (!levels.contains(text)) {
                throw error("'" + text + "' is not a declared value of '" + name + "'.");
              }
              return text;
            });
      }
      default -> throw error("'" + name + "' has the unknown type '" + type.get(0) + "'.");
    };
  }

  /** A number stays as it is written, for messages; what is not finite is missing. */
  private Object number(String name, String text) {
    if (Numbers.parse(text).isPresent()) {
      return new Written(text);
    }
    if (text.matches("(?i)[-+]?(nan|inf(inity)?)")) {
      return new DataReader.Absent(text);
    }
    throw error("'" + name + "' is '" + text + "', which is not a number.");
  }

  @SuppressWarnings("JavaUtilDate") // The format's patterns are those of SimpleDateFormat.
  private Attribute dates(String name, String pattern) {
    SimpleDateFormat format = new SimpleDateFormat(pattern, Locale.ENGLISH);
    format.setLenient(false);
    format.setTimeZone(TimeZone.getTimeZone(ZoneOffset.UTC));
    return new Attribute(
        name,
        "?",
        text -> {
          try {
            Instant time = format.parse(text).toInstant();
            // The calendar keeps any offset that the text has.
            Calendar read = format.getCalendar();
            return time.atOffset(
                ZoneOffset.ofTotalSeconds(
                    (read.get(Calendar.ZONE_OFFSET) + read.get(Calendar.DST_OFFSET)) / 1000));
          } catch (ParseException e) {
            throw error(
                "'" + name + "' is '" + text + "', which is no date of the form " + pattern + ".");
          }
        });
  }

  private List<Object> row(List<String> tokens) {
    if (tokens.lastIndexOf("{") > 0) {
      throw error("it has a weight in braces. Give the weights an attribute of their own.");
    }
    List<String> cells = tokens.get(0).equals("{") ? dense(tokens) : tokens;
    if (cells.size() != attributes.size()) {
      throw error(
          "it has %s values for %s attributes. Quote a value that holds a space."
              .formatted(cells.size(), attributes.size()));
    }
    List<Object> row = new ArrayList<>();
    for (String cell : cells) {
      row.add(
          cell.equals("?")
              ? new DataReader.Absent(cell)
              : attributes.get(row.size()).value().apply(unquoted(cell)));
    }
    return row;
  }

  private List<String> dense(List<String> tokens) {
    List<String> cells = new ArrayList<>(attributes.stream().map(Attribute::zero).toList());
    if (tokens.size() % 2 != 0 || !tokens.get(tokens.size() - 1).equals("}")) {
      throw error("a sparse row is pairs of an index and a value, between braces.");
    }
    for (int k = 1; k + 1 < tokens.size(); k += 2) {
      if (!tokens.get(k).matches("\\d{1,9}") || Integer.parseInt(tokens.get(k)) >= cells.size()) {
        throw error("'" + tokens.get(k) + "' is not the index of an attribute.");
      }
      cells.set(Integer.parseInt(tokens.get(k)), tokens.get(k + 1));
    }
    return cells;
  }

  private InvalidInputException error(String problem) {
    return InvalidInputException.of("%s, line %s: %s", path, line, problem);
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }
}
