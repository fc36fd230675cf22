package org.onsager.ensembles.teacher;

import java.util.List;
import java.util.stream.Stream;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Spec;
import org.onsager.core.teacher.Teacher;
import org.onsager.testkit.junit.TeacherContract;

final class TeacherLawsTest extends TeacherContract {
  @Override
  protected List<Teacher> examples() {
    Context context = context();
    return Stream.concat(
            context.catalogue().providers(Teacher.KIND).stream()
                .flatMap(provider -> provider.examples(context).stream())
                .map(Spec::toString),
            Stream.of(
                "linear:variance=0.1,outliers=0.1,outlier-variance=25",
                "sign:variance=0.5,flip=0.1",
                "modulus:variance=0.01",
                "relu:variance=0.3"))
        .map(spec -> context.create(Teacher.KIND, spec))
        .toList();
  }
}
