package org.onsager.app.experiment;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.onsager.app.io.FileErrors;
import org.onsager.core.InvalidInputException;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.toml.TomlMapper;

/** A TOML file's text and its tree. */
record TomlFile(String text, JsonNode root) {
  private static final int MAX_BYTES = 1_000_000;
  private static final String BYTE_ORDER_MARK = "^\uFEFF";

  static TomlFile read(Path file) {
    try {
      if (Files.size(file) > MAX_BYTES) {
        throw InvalidInputException.of(
            "Cannot read %s: it is larger than 1 MB, the limit for an experiment file.", file);
      }
      String text = Files.readString(file).replaceFirst(BYTE_ORDER_MARK, "");
      return new TomlFile(text, new TomlMapper().readTree(text));
    } catch (CharacterCodingException e) {
      throw new InvalidInputException(
          "Cannot read " + file + ": it is not UTF-8, as TOML must be. Save it as UTF-8.", e);
    } catch (IOException e) {
      throw FileErrors.reading(file, e);
    } catch (JacksonException e) {
      throw new InvalidInputException(
          "Cannot read "
              + file
              + ": it is not valid TOML"
              + (e.getLocation() == null ? "" : " near line " + e.getLocation().getLineNr())
              + " ("
              + e.getOriginalMessage().lines().findFirst().orElse("")
              + "). Each key is given once, and names and grids go in quotes, as in alpha ="
              + " \"0.1..3/30\".",
          e);
    }
  }
}
