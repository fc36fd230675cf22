package org.onsager.app.read;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** Unzips every member, and fails if anything follows them, which the JDK would drop unsaid. */
final class WholeGzip extends GZIPInputStream {
  private static final int TRAILER_BYTES = 8;

  private final Stored stored;

  /** How many stored bytes had been read when the inflater was last fed. */
  private long fed;

  WholeGzip(InputStream bytes, int buffer) throws IOException {
    super(new Stored(bytes), buffer);
    this.stored = (Stored) in;
  }

  @Override
  protected void fill() throws IOException {
    super.fill();
    fed = stored.count;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    int count = super.read(bytes, offset, length);
    if (count < 0) {
      stored.transferTo(OutputStream.nullOutputStream());
      if (stored.endOfContent > fed - inf.getRemaining() + TRAILER_BYTES) {
        throw new ZipException(
            "its gzip data are followed by something else, such as appended rows, which would be"
                + " lost. Compress what is appended too, or save the whole file again");
      }
    }
    return count;
  }

  /** Counts the stored bytes. Zeros and blanks at their end are padding. */
  private static final class Stored extends FilterInputStream {
    private long count;
    private long endOfContent;

    Stored(InputStream bytes) {
      super(bytes);
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      int size = in.read(bytes, offset, length);
      int end = size;
      while (end > 0 && Byte.toUnsignedInt(bytes[offset + end - 1]) <= ' ') {
        end--;
      }
      endOfContent = end > 0 ? count + end : endOfContent;
      count += Math.max(size, 0);
      return size;
    }
  }

  /** How many of the stored bytes have been unpacked. */
  long unpacked() {
    return fed - inf.getRemaining();
  }
}
