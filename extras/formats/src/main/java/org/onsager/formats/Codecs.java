package org.onsager.formats;

import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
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
    int length;
    if (codec == CompressionCodecName.GZIP) {
      try (InputStream bytes = new GZIPInputStream(new ByteArrayInputStream(packed))) {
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

  private Decompressor decompressor(CompressionCodecName codec) {
    return switch (codec) {
      case SNAPPY -> new SnappyDecompressor();
      case ZSTD -> new ZstdDecompressor();
      case LZ4_RAW -> new Lz4Decompressor();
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
