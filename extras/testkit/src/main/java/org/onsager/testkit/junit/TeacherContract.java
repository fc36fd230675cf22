package org.onsager.testkit.junit;

import java.util.List;
import org.onsager.core.plugin.Context;
import org.onsager.core.teacher.Teacher;
import org.onsager.testkit.Law;
import org.onsager.testkit.Laws;

/** Tests teachers against {@link Laws#ofTeacher}. */
public abstract class TeacherContract extends Contract<Teacher> {
  /** For a test class, which supplies the examples and inherits the tests. */
  protected TeacherContract() {}

  @Override
  final List<Law> laws(Teacher example, Context context) {
    return Laws.ofTeacher(example, context);
  }
}
