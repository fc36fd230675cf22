package org.onsager.formats;

import java.nio.file.Path;
import java.util.Map;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.LocalInputFile;

/**
 * One file of a table.
 *
 * @param partition the columns that have one value in all its rows; empty text is a null
 */
record ParquetPart(Path file, Map<String, String> partition) {
  ParquetFileReader open() {
    return RowSource.guarded(
        file,
        "Parquet",
        () ->
            ParquetFileReader.open(
                new LocalInputFile(file),
                ParquetReadOptions.builder(new PlainParquetConfiguration())
                    .withCodecFactory(new Codecs(file))
                    .usePageChecksumVerification()
                    .build()));
  }
}
