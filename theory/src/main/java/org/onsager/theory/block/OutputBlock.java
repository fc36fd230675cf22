package org.onsager.theory.block;

import java.util.List;
import org.onsager.core.teacher.Teacher;

/** The loss's proximal map, averaged over the rows. */
public sealed interface OutputBlock permits TeacherBlock, ClusterBlock {
  /** The teacher's labels. */
  List<Teacher.Outcome> outcomes();

  Response respond(Message message, Quadrature rule);

  default Response respond(Message message) {
    return respond(message, Quadrature.EXACT);
  }

  /** A step so small that a pull is the step times the loss's slope at the point. */
  double vanishingStep();

  /** The response to x = 0 at that step. */
  Response atZero();
}
