package org.onsager.core.linear;

/** The service through which a JAR offers a faster {@link LinearAlgebra}. */
public interface LinearAlgebraProvider {
  /** The highest priority wins. */
  int priority();

  /** The back end, using at most so many threads. */
  LinearAlgebra create(int threads);
}
