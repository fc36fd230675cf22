package org.onsager.testkit.junit;

import org.onsager.core.teacher.Teacher;

/** Tests teachers against the laws of their kind. */
public abstract class TeacherContract extends Contract<Teacher> {
  /** For a test class, which supplies the examples and inherits the tests. */
  protected TeacherContract() {}
}
