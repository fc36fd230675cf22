package org.onsager.app.chart;

import java.util.List;
import java.util.function.BiFunction;
import org.onsager.app.chart.Canvas.Anchor;
import org.onsager.app.chart.Canvas.Box;
import org.onsager.app.chart.Canvas.Lettering;
import org.onsager.app.chart.Canvas.Point;
import org.onsager.core.Numbers;

/**
 * Rectangles behind a panel's series: the cells of a heat map, or grey bars.
 *
 * @param reach the size of the heat that has the deepest colour; 0 if all are grey
 */
public record Patches(List<Patch> all, double reach) {
  static final Patches NONE = new Patches(List.of(), 0);

  private static final Lettering KEY = new Lettering(11, false, Ink.MUTED);
  private static final int GREY = 0xc4c7cb;
  private static final int SWATCH = 7;

  /** From blue through white to red, which colour-blind readers can tell apart. */
  private static final int[] COLOURS = {
    0x0b4a85, 0x2a6fb0, 0x5596c8, 0x8cbcdc, 0xbcdaec, 0xe2eef6, 0xf6f5f2, 0xfdeadd, 0xfbcdb3,
    0xf3a582, 0xe0765a, 0xc4433a, 0x96142a
  };

  /** A rectangle in the axes' units, which is grey if its heat is NaN. */
  public record Patch(double left, double right, double bottom, double top, double heat) {}

  public Patches {
    all = List.copyOf(all);
  }

  boolean isHeatMap() {
    return reach > 0;
  }

  private int colour(Patch patch) {
    int middle = COLOURS.length / 2;
    double share = Math.max(-1, Math.min(1, patch.heat() / reach));
    return Double.isNaN(share) ? GREY : COLOURS[middle + (int) Math.rint(middle * share)];
  }

  /** Neighbours of one colour are drawn as one, which keeps a page small. */
  void draw(Canvas canvas, BiFunction<Double, Double, Point> place) {
    // A heat map's cells overlap a little, or a renderer leaves seams between them.
    double overlap = isHeatMap() ? 0.6 : 0;
    for (int first = 0, last = 0; first < all.size(); first = ++last) {
      while (last + 1 < all.size() && continues(all.get(last), all.get(last + 1))) {
        last++;
      }
      Point from = place.apply(all.get(first).left(), all.get(first).top());
      Point to = place.apply(all.get(last).right(), all.get(last).bottom());
      canvas.fill(
          new Box(
                  from.x(),
                  from.y() - overlap,
                  to.x() - from.x() + overlap,
                  to.y() - from.y() + overlap)
              .corners(),
          colour(all.get(first)),
          1);
    }
  }

  private boolean continues(Patch one, Patch next) {
    return one.right() == next.left() && one.top() == next.top() && colour(one) == colour(next);
  }

  /** What the colours stand for, in one line that ends here. */
  void drawKey(Canvas canvas, double right, double baseline) {
    double x = right;
    if (all.stream().anyMatch(patch -> Double.isNaN(patch.heat()))) {
      x -= KEY.width("no rows");
      canvas.text("no rows", x, baseline, KEY, Anchor.START);
      canvas.fill(new Box(x - 14, baseline - 9, 10, 10).corners(), GREY, 1);
      x -= 22;
    }
    String size = Numbers.rounded(reach, 2);
    x -= KEY.width(size);
    canvas.text(size, x, baseline, KEY, Anchor.START);
    x -= 4 + SWATCH * COLOURS.length;
    for (int k = 0; k < COLOURS.length; k++) {
      canvas.fill(new Box(x + SWATCH * k, baseline - 9, SWATCH + 0.5, 10).corners(), COLOURS[k], 1);
    }
    canvas.text("−" + size, x - 4, baseline, KEY, Anchor.END);
  }
}
