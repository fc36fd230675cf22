package org.onsager.app.cli;

import java.nio.charset.Charset;
import java.util.function.Function;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Names;
import org.onsager.core.Numbers;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the values of flags, with messages that say what was expected. */
final class Converters {
  private Converters() {}

  static Double number(String text) {
    return Numbers.parse(text)
        .orElseThrow(
            () ->
                new TypeConversionException(
                    "'" + text + "' is not one finite number, such as 0.5 or 1e-3"));
  }

  static Character character(String text) {
    return switch (text) {
      case "tab", "\\t" -> '\t';
      case "space" -> ' ';
      case "comma" -> ',';
      case "semicolon" -> ';';
      case "point" -> '.';
      default -> {
        if (text.length() != 1) {
          throw new TypeConversionException(
              "'" + text + "' is not one character, nor tab, space, comma, semicolon or point");
        }
        yield text.charAt(0);
      }
    };
  }

  static Charset charset(String name) {
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw new TypeConversionException(
          "'" + name + "' is not a known encoding, such as UTF-8, UTF-16 or windows-1252");
    }
  }

  static <T> ITypeConverter<T> parsing(Function<String, T> parser) {
    return text -> {
      try {
        return parser.apply(text);
      } catch (InvalidInputException e) {
        throw new TypeConversionException(e.message().text(Message.Style.FLAGS));
      }
    };
  }

  static <T> ITypeConverter<T> choice(String what, T[] values) {
    return parsing(text -> Names.choice(what, text, values));
  }
}
