package org.onsager.app.bridge;

import com.google.inject.util.Modules;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.onsager.app.Onsager;
import org.onsager.app.OnsagerModule;
import org.onsager.app.data.DataFile;
import org.onsager.app.io.Json;
import org.onsager.app.io.OptionType;
import org.onsager.app.io.Options;
import org.onsager.app.plugin.Plugins;
import org.onsager.app.read.MatrixTable;
import org.onsager.core.Message;
import org.onsager.core.Numbers;
import org.onsager.core.plugin.MatrixFile;

/** Names a setting as a Python keyword argument. */
public final class Keywords implements Message.Style {
  public static final Keywords STYLE = new Keywords();

  private static final Map<String, String> RENAMED =
      Map.of("lambda", "lam", "target", "y", "weights", "sample_weight");

  /** What Python has where the command line has another format, by the method in Java. */
  private static final Map<String, String> ATTRIBUTES =
      Map.of("coefficients()", "coef_", "intervals()", "intervals_", "stability()", "stability_");

  private Keywords() {}

  /**
   * A pipeline whose notices are in this style.
   *
   * @param absolute resolves the file that a specification names, since the JVM's working folder
   *     does not follow that of its process
   */
  public static Onsager onsager(Plugins plugins, int threads, UnaryOperator<String> absolute) {
    MatrixFile.Reader matrices =
        file ->
            MatrixTable.read(
                DataFile.of(Path.of(absolute.apply(file.path()))).withReader(plugins.reader()));
    OnsagerModule module = threads == 0 ? new OnsagerModule() : new OnsagerModule(threads);
    return Onsager.create(
        Modules.override(module.withPlugins(plugins))
            .with(
                binder -> {
                  binder.bind(Message.Style.class).toInstance(STYLE);
                  binder.bind(MatrixFile.Reader.class).toInstance(matrices);
                }));
  }

  @Override
  public String write(Message.Setting setting) {
    if (List.of("format", "table").contains(setting.key())) {
      return ATTRIBUTES.getOrDefault(setting.call(), setting.call());
    }
    String name =
        RENAMED.getOrDefault(
            setting.key(), setting.key().replaceFirst("^no-(.*)", "$1=False").replace('-', '_'));
    String value = setting.value().replaceFirst("^'(.*)'$", "$1");
    if (setting.value().isEmpty()) {
      return name;
    }
    if (Options.all().stream()
        .anyMatch(
            row ->
                row.key().equals(setting.key()) && row.type().shape() == OptionType.Shape.LIST)) {
      return name + "=" + Json.line(List.of(value.split(",", -1)));
    }
    return name + "=" + (Numbers.parse(value).isPresent() ? value : Json.line(value));
  }
}
