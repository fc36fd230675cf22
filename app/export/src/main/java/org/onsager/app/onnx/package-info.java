/** Writes a model as an ONNX graph, in double precision. */
@NullMarked
package org.onsager.app.onnx;

import org.jspecify.annotations.NullMarked;
