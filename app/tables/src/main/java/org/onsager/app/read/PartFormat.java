package org.onsager.app.read;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.onsager.app.data.DataFile;
import org.onsager.app.data.DistributedTable;
import org.onsager.app.data.Missing;
import org.onsager.app.io.OptionMap;
import org.onsager.app.io.Options;
import org.onsager.core.InvalidInputException;
import org.onsager.core.plugin.Context;

/**
 * What the first rows of a distributed table showed, so that all its parts are read alike.
 *
 * @param settings as {@link OptionMap#words} gives them
 * @param header a name for each column
 * @param title how many records of a file come before its heading
 * @param heading the record that the names came from; empty if there is none
 * @param categories as {@link RecordSource#categories}
 */
record PartFormat(
    Map<String, List<String>> settings,
    Delimited splitting,
    List<String> header,
    int title,
    List<String> heading,
    Map<Integer, List<String>> categories)
    implements Serializable {

  /** The format of a table that has been opened, and whose header is its current record. */
  static PartFormat of(TableColumns columns, OptionMap given) {
    DataFile file = columns.source().file();
    Preview preview = columns.cursor().preview();
    if (!(preview.splitting() instanceof Delimited splitting)) {
      throw InvalidInputException.of(
          "%s is a printed table, which cannot be read in parts. Save it as CSV.", file);
    }
    boolean headed = file.header().orElse(true);
    OptionMap settings = given.with(headed ? Options.HEADER : Options.NO_HEADER, true);
    return new PartFormat(
        columns
            .numbers()
            .settledMark()
            .map(mark -> settings.with(Options.DECIMAL, mark))
            .orElse(settings)
            .words(),
        splitting,
        List.copyOf(preview.header()),
        preview.title(),
        headed ? columns.cursor().cells().texts() : List.of(),
        Map.copyOf(columns.source().categories()));
  }

  /** The settings for reading, as those of a file of this name. */
  static DataFile file(OptionMap settings, String name) {
    return settings.applyTo(DataFile.of(Path.of("")).withName(name));
  }

  DataFile file(String name) {
    return file(OptionMap.ofWords(settings), name);
  }

  /** The part's columns, with the roles that they have in the whole table. */
  TableColumns columns(DistributedTable.Part part, Context context) throws IOException {
    OptionMap options = OptionMap.ofWords(settings);
    return new TableColumns(
        new PartSource(this, part, file(part.name())),
        new Roles(options, Formula.parse(options.get(Options.EXPAND), context)),
        Missing.LEVEL,
        notice -> {});
  }
}
