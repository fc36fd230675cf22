package org.onsager.formats;

import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.onsager.core.InvalidInputException;

/** Unpacks a Parquet file's pages without Hadoop's codecs or native code. */
record Codecs(Path file) implements CompressionCodecFactory {
  @Override
  public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
    return new BytesInputDecompressor() {
      @Override
      public BytesInput decompress(BytesInput packed, int size) throws IOException {
        RowSource.requireRoom(file, size);
        return codec == CompressionCodecName.UNCOMPRESSED
            ? packed
            : BytesInput.from(unpack(codec, packed.toInputStream().readAllBytes(), size));
      }

      @Override
      public void decompress(ByteBuffer input, int packedSize, ByteBuffer output, int size) {
        throw new UnsupportedOperationException("Pages are read on the heap.");
      }

      @Override
      public void release() {}
    };
  }

  private byte[] unpack(CompressionCodecName codec, byte[] packed, int size) throws IOException {
    byte[] page = new byte[size];
    if (size == 0) {
      // A page of nulls has no bytes, which no codec takes.
      return page;
    }
    int length;
    boolean gzip = codec == CompressionCodecName.GZIP;
    if (gzip || (codec == CompressionCodecName.LZ4 && isFramed(packed, size))) {
      InputStream source = new ByteArrayInputStream(packed);
      try (InputStream bytes =
          gzip ? new GZIPInputStream(source) : new Lz4HadoopStreams().createInputStream(source)) {
        length = bytes.readNBytes(page, 0, size) + bytes.readNBytes(1).length;
      }
    } else {
      length = decompressor(codec).decompress(packed, 0, packed.length, page, 0, size);
    }
    if (length != size) {
      throw new IOException("A page has another size than its header says.");
    }
    return page;
  }

  /**
   * Under the old name LZ4, Hadoop writes frames that start with their length, and others a bare
   * block. That starts with a count of literals in its high bits, so it reads as no page's length.
   */
  private static boolean isFramed(byte[] packed, int size) {
    return packed.length > 8
        && Integer.compareUnsigned(ByteBuffer.wrap(packed).getInt(), size) <= 0;
  }

  private Decompressor decompressor(CompressionCodecName codec) {
    return switch (codec) {
      case SNAPPY -> new SnappyDecompressor();
      case ZSTD -> new ZstdDecompressor();
      case LZ4, LZ4_RAW -> new Lz4Decompressor();
      default ->
          throw InvalidInputException.of(
              "%s is compressed with %s. Save it with snappy, zstd, gzip or none.", file, codec);
    };
  }

  @Override
  public BytesInputCompressor getCompressor(CompressionCodecName codec) {
    throw new UnsupportedOperationException("Parquet is only read.");
  }

  @Override
  public void release() {}
}
