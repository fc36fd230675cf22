package org.onsager.app.onnx;

import ai.onnx.proto.OnnxMl.AttributeProto.AttributeType;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import ai.onnx.proto.OnnxMl.TensorShapeProto;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import com.google.protobuf.ByteString;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.onsager.app.io.Build;
import org.onsager.core.InvalidInputException;

/** An ONNX graph that is being built. Inside it, a value for each row is a matrix of one column. */
final class Graph {
  private static final int IR_VERSION = 8;
  private static final int OPSET = 13;
  private static final String ML = "ai.onnx.ml";
  private static final int ML_OPSET = 2;

  /** Protocol buffers end at 2 GB. */
  private static final long MAX_BYTES = 2_000_000_000L;

  private final GraphProto.Builder graph = GraphProto.newBuilder().setName("onsager");
  private final Map<String, DataType> ports = new HashMap<>();
  private final Map<Double, Tensor> scalars = new HashMap<>();
  private final Map<String, Tensor> columns = new HashMap<>();
  private int count;
  private long bytes;

  /** An input with a value for each row. One that is asked for again is the same. */
  Tensor column(String name, DataType type) {
    if (ports.get(name) != type) {
      graph.addInput(port(name, type, -1));
      columns.put(name, op("Unsqueeze", new Tensor(this, name), indices(1)));
    }
    return Objects.requireNonNull(columns.get(name));
  }

  /** An input with so many numbers for each row. */
  Tensor matrix(String name, int width) {
    graph.addInput(port(name, DataType.DOUBLE, width));
    return new Tensor(this, name);
  }

  /** An output with so many values for each row, or for −1 with just one. */
  void output(String name, DataType type, int width, Tensor value) {
    graph.addOutput(port(name, type, width));
    Tensor shaped = width < 0 ? op("Squeeze", value, indices(1)) : value;
    graph.addNode(
        NodeProto.newBuilder().setOpType("Identity").addInput(shaped.name()).addOutput(name));
  }

  private ValueInfoProto port(String name, DataType type, int width) {
    if (ports.put(name, type) != null) {
      throw InvalidInputException.of(
          "ONNX needs a name for each input and output, and two would be called '%s'. Rename the"
              + " column, and fit again.",
          name);
    }
    TensorShapeProto.Builder shape = TensorShapeProto.newBuilder();
    shape.addDimBuilder().setDimParam("rows");
    if (width >= 0) {
      shape.addDimBuilder().setDimValue(width);
    }
    ValueInfoProto.Builder port = ValueInfoProto.newBuilder().setName(name);
    port.getTypeBuilder().getTensorTypeBuilder().setElemType(type.getNumber()).setShape(shape);
    return port.build();
  }

  Tensor scalar(double value) {
    return scalars.computeIfAbsent(
        value, unused -> constant(TensorProto.newBuilder().addDoubleData(value), DataType.DOUBLE));
  }

  Tensor vector(double... values) {
    return numbers(TensorProto.newBuilder().addDims(values.length), new double[][] {values});
  }

  /** A matrix by rows, each of this width. */
  Tensor table(double[][] rows, int width) {
    return numbers(TensorProto.newBuilder().addDims(rows.length).addDims(width), rows);
  }

  private Tensor numbers(TensorProto.Builder shaped, double[][] rows) {
    long size = Double.BYTES * Arrays.stream(rows).mapToLong(row -> row.length).sum();
    bytes += size;
    if (bytes > MAX_BYTES) {
      throw new InvalidInputException(
          "An ONNX file holds at most 2 GB, and this model's numbers take more. Fit fewer"
              + " centres.");
    }
    ByteBuffer raw = ByteBuffer.allocate((int) size).order(ByteOrder.LITTLE_ENDIAN);
    Arrays.stream(rows).flatMapToDouble(Arrays::stream).forEach(raw::putDouble);
    return constant(shaped.setRawData(ByteString.copyFrom(raw.array())), DataType.DOUBLE);
  }

  Tensor indices(int... values) {
    TensorProto.Builder tensor = TensorProto.newBuilder().addDims(values.length);
    Arrays.stream(values).forEach(tensor::addInt64Data);
    return constant(tensor, DataType.INT64);
  }

  Tensor texts(List<String> values) {
    TensorProto.Builder tensor = TensorProto.newBuilder().addDims(values.size());
    values.forEach(value -> tensor.addStringData(ByteString.copyFromUtf8(value)));
    return constant(tensor, DataType.STRING);
  }

  private Tensor constant(TensorProto.Builder tensor, DataType type) {
    Tensor named = fresh();
    graph.addInitializer(tensor.setDataType(type.getNumber()).setName(named.name()));
    return named;
  }

  private Tensor fresh() {
    return new Tensor(this, "onsager:" + count++);
  }

  Tensor op(String type, Tensor... inputs) {
    return add(NodeProto.newBuilder().setOpType(type), inputs);
  }

  /** An operator with one whole number as its attribute. */
  Tensor op(String type, String attribute, long value, Tensor... inputs) {
    NodeProto.Builder node = NodeProto.newBuilder().setOpType(type);
    node.addAttributeBuilder().setName(attribute).setType(AttributeType.INT).setI(value);
    return add(node, inputs);
  }

  private Tensor add(NodeProto.Builder node, Tensor... inputs) {
    Tensor result = fresh();
    Arrays.stream(inputs).forEach(input -> node.addInput(input.name()));
    graph.addNode(node.addOutput(result.name()));
    return result;
  }

  /** The columns of these matrices, side by side. */
  Tensor beside(List<Tensor> parts) {
    return op("Concat", "axis", 1, parts.toArray(Tensor[]::new));
  }

  /** The number for each text, or the other one. */
  Tensor lookUp(Tensor texts, Map<String, Integer> numbers, int other) {
    NodeProto.Builder node = NodeProto.newBuilder().setOpType("LabelEncoder").setDomain(ML);
    node.addAttributeBuilder()
        .setName("keys_strings")
        .setType(AttributeType.STRINGS)
        .addAllStrings(numbers.keySet().stream().map(ByteString::copyFromUtf8).toList());
    node.addAttributeBuilder()
        .setName("values_int64s")
        .setType(AttributeType.INTS)
        .addAllInts(numbers.values().stream().map(Integer::longValue).toList());
    node.addAttributeBuilder().setName("default_int64").setType(AttributeType.INT).setI(other);
    return add(node, texts).toNumber();
  }

  /**
   * The value, unless a fault holds anywhere. ONNX cannot throw, so a fault gives a tensor a shape
   * that it cannot have, in a node whose name, which a runtime reports, tells the cause. Every
   * runtime checks shapes, where one on a GPU lets an index be out of range.
   */
  Tensor unless(Tensor fault, String cause, Tensor value) {
    Tensor size = op("Reshape", op("ReduceSum", fault.toNumber()).plus(1).toIndex(), indices(1));
    NodeProto.Builder node =
        NodeProto.newBuilder().setOpType("Reshape").setName(cause + " (" + count + ")");
    return value.plus(add(node, vector(0), size));
  }

  byte[] toBytes(Map<String, String> notes) {
    ModelProto.Builder model =
        ModelProto.newBuilder()
            .setIrVersion(IR_VERSION)
            .setProducerName("Onsager")
            .setProducerVersion(Build.version())
            .setGraph(graph);
    model.addOpsetImportBuilder().setDomain("").setVersion(OPSET);
    model.addOpsetImportBuilder().setDomain(ML).setVersion(ML_OPSET);
    notes.forEach((key, value) -> model.addMetadataPropsBuilder().setKey(key).setValue(value));
    return model.build().toByteArray();
  }
}
