package org.onsager.app.read;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Counts a file's lines, far faster than they can be parsed, to size the arrays for its rows. */
final class LineCount {
  private static final int BLOCK = 1 << 16;
  private static final long LINE_FEEDS = 0x0A0A0A0A0A0A0A0AL;
  private static final long LOW_BITS = 0x7F7F7F7F7F7F7F7FL;

  private LineCount() {}

  /**
   * The number of the last line that is not blank, where lines end in a line feed. Counting stops
   * soon after it passes {@code most}.
   */
  static long of(InputStream bytes, long most) throws IOException {
    byte[] block = new byte[BLOCK];
    long feeds = 0;
    long lines = 0;
    for (int size; lines <= most && (size = bytes.readNBytes(block, 0, BLOCK)) > 0; ) {
      feeds += feeds(block, size);
      int end = size;
      int trailing = 0;
      for (; end > 0 && Byte.toUnsignedInt(block[end - 1]) <= ' '; end--) {
        trailing += block[end - 1] == '\n' ? 1 : 0;
      }
      lines = end > 0 ? feeds - trailing + 1 : lines;
    }
    return lines;
  }

  private static int feeds(byte[] block, int size) {
    ByteBuffer words = ByteBuffer.wrap(block).order(ByteOrder.nativeOrder());
    int count = 0;
    int at = 0;
    for (; at + Long.BYTES <= size; at += Long.BYTES) {
      long word = words.getLong(at) ^ LINE_FEEDS;
      // Leaves the top bit of exactly the bytes that are zero.
      count += Long.bitCount(~(((word & LOW_BITS) + LOW_BITS) | word | LOW_BITS));
    }
    for (; at < size; at++) {
      count += block[at] == '\n' ? 1 : 0;
    }
    return count;
  }
}
