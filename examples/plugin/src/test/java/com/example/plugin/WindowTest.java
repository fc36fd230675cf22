package com.example.plugin;

import java.util.List;
import org.onsager.core.teacher.Teacher;
import org.onsager.testkit.junit.TeacherContract;

class WindowTest extends TeacherContract {
  @Override
  protected List<Teacher> examples() {
    return List.of(new Window());
  }
}
