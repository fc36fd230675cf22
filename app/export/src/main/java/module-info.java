/** A fitted model as ONNX or SQL. */
@SuppressWarnings("module") // The modules above it are compiled later.
module org.onsager.export {
  requires com.google.common;
  requires com.google.protobuf;
  requires org.onsager.tables;
  requires org.tribuo.util.onnx;

  exports org.onsager.app.onnx to
      org.onsager.app;
  exports org.onsager.app.sql to
      org.onsager.app;
}
