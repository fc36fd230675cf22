package org.onsager.app.bridge;

import java.nio.file.Path;
import org.onsager.app.data.DataReader;
import org.onsager.app.plugin.Plugins;
import org.onsager.app.read.InstalledFormats;

/** Loads an installation's readers as any other folder of plugins. */
public final class FormatsLoader implements InstalledFormats.Loader {
  @Override
  public DataReader load(Path folder) {
    return Plugins.load(folder).orThrow().reader();
  }
}
