package org.onsager.api;

import java.io.File;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** What Onsager's modules on the class path export to everyone. */
final class Exports {

  private Exports() {}

  /** The modules by name. */
  static List<ModuleDescriptor> modules() {
    List<ModuleDescriptor> modules =
        Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .map(Path::of)
            .filter(
                path ->
                    Files.exists(path.resolve("module-info.class"))
                        || String.valueOf(path.getFileName()).matches("onsager-(?!spark).*"))
            .flatMap(path -> ModuleFinder.of(path).findAll().stream())
            .map(ModuleReference::descriptor)
            .toList();
    return modules.stream()
        .filter(module -> module.name().startsWith("org.onsager."))
        .sorted()
        .toList();
  }

  static Set<String> packages(ModuleDescriptor module) {
    return module.exports().stream()
        .filter(export -> !export.isQualified())
        .map(ModuleDescriptor.Exports::source)
        .collect(Collectors.toSet());
  }
}
