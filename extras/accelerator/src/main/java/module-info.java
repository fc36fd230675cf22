/**
 * Linear algebra on OpenBLAS and the Vector API. For full speed start the JVM with {@code
 * --add-modules jdk.incubator.vector,ALL-MODULE-PATH}; the second resolves the native libraries.
 */
module org.onsager.accelerator {
  requires jdk.management;
  requires org.bytedeco.javacpp;
  requires org.bytedeco.openblas;
  requires org.onsager.core;
  requires static jdk.incubator.vector;

  provides org.onsager.core.linear.LinearAlgebraProvider with
      org.onsager.accelerator.Accelerator;
}
