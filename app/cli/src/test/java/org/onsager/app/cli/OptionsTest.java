package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.onsager.app.FilterFitting;
import org.onsager.app.Fitting;
import org.onsager.app.Model;
import org.onsager.app.Onsager;
import org.onsager.app.Simulation;
import org.onsager.app.Theory;
import org.onsager.app.data.DataFile;
import org.onsager.app.data.Missing;
import org.onsager.app.io.Options;
import org.onsager.core.Message.Setting;
import org.onsager.core.solver.Control;

/** What a message tells a user to set can be set, from either front end. */
class OptionsTest extends CommandFixture {
  private static List<Setting> settings() throws IllegalAccessException {
    List<Setting> settings = new ArrayList<>();
    for (Field field : Options.class.getFields()) {
      settings.add((Setting) field.get(null));
    }
    assertThat(settings).isNotEmpty();
    return settings;
  }

  @Test
  void eachSettingIsAFlagOfSomeCommand() throws IllegalAccessException {
    List<String> words =
        Stream.of("fit", "predict", "theory", "simulate", "run")
            .flatMap(
                command ->
                    Arrays.stream(Run.of(command, "--help").succeeded().out().split("[^\\w-]+")))
            .toList();
    assertThat(settings()).allSatisfy(setting -> assertThat(words).contains("--" + setting.key()));
  }

  @Test
  void eachSettingIsAPublicMethod() throws IllegalAccessException {
    List<String> methods =
        Stream.of(
                Onsager.class,
                DataFile.class,
                Fitting.class,
                FilterFitting.class,
                Model.class,
                Control.class,
                Theory.class,
                Simulation.class)
            .flatMap(type -> Arrays.stream(type.getMethods()))
            .map(Method::getName)
            .toList();
    assertThat(settings())
        .allSatisfy(
            setting ->
                assertThat(methods)
                    .contains(setting.call().substring(0, setting.call().indexOf('('))));
  }

  @Test
  void oneFaultNamesAFlagOrAMethod() {
    Path data = file("gap.csv", "x,y|1,2|,3|4,5");
    fit(data, "--target y --missing error").refused("pass --missing drop or --missing mean.");
    assertThatThrownBy(
            () ->
                Onsager.create()
                    .fit(DataFile.of(data).withMissing(Missing.ERROR))
                    .target("y")
                    .run())
        .hasMessageContaining("pass withMissing(Missing.DROP) or withMissing(Missing.MEAN).")
        .hasMessageNotContaining("--");
  }
}
