package org.onsager.app.bridge;

import com.google.inject.util.Modules;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.onsager.app.Onsager;
import org.onsager.app.OnsagerModule;
import org.onsager.app.io.Json;
import org.onsager.app.plugin.Plugins;
import org.onsager.core.Message;
import org.onsager.core.Numbers;

/** Names a setting as a Python keyword argument. */
public final class Keywords implements Message.Style {
  public static final Keywords STYLE = new Keywords();

  private static final Map<String, String> RENAMED =
      Map.of(
          "lambda", "lam",
          "target", "y",
          "weights", "sample_weight",
          "no-intercept", "intercept=False",
          "no-standardize", "standardize=False");

  private Keywords() {}

  /** A pipeline whose notices are in this style. */
  public static Onsager onsager(Plugins plugins, int threads) {
    OnsagerModule module = threads == 0 ? new OnsagerModule() : new OnsagerModule(threads);
    return Onsager.create(
        Modules.override(module.withPlugins(plugins))
            .with(binder -> binder.bind(Message.Style.class).toInstance(STYLE)));
  }

  @Override
  public String write(Message.Setting setting) {
    String name = RENAMED.getOrDefault(setting.key(), setting.key().replace('-', '_'));
    String value = setting.value().replaceFirst("^'(.*)'$", "$1");
    if (setting.value().isEmpty()) {
      return name;
    }
    if (Set.of("ignore", "na", "categorical").contains(name)) {
      return name + "=" + Json.line(List.of(value.split(",", -1)));
    }
    return name + "=" + (Numbers.parse(value).isPresent() ? value : Json.line(value));
  }
}
