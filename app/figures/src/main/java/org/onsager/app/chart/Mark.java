package org.onsager.app.chart;

/** How a series is drawn. Later marks lie on top of earlier ones. */
public enum Mark {
  /** A pale area between the data's low and high. */
  BAND,
  /** Touching bars from zero, centred on evenly spaced x: a histogram. */
  BARS,
  /** A grey dashed line, for a reference such as a threshold or the diagonal. */
  GUIDE,
  /** A thin grey line, for the many curves behind those that are named. */
  FAINT,
  /** Small translucent dots, for a cloud of many points. */
  DOTS,
  LINE,
  /** One marker on a line, at its least value. */
  LEAST,
  /** Markers, with an error bar where low and high differ. */
  POINTS
}
