package org.onsager.app;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.INTERFACES;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.Location;
import java.io.File;
import java.io.FileDescriptor;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.onsager.app.plugin.Plugins;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Plugin;
import org.onsager.core.plugin.Provider;

/** Rules over every product module on the class path, so that a new module is covered unasked. */
class ArchitectureTest {
  private static final List<ModuleReference> MODULES = productModules();
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(location -> !location.contains("module-info"))
          .importLocations(
              MODULES.stream()
                  .map(module -> Location.of(module.location().orElseThrow()))
                  .toList());

  private static List<ModuleReference> productModules() {
    return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, -1))
        .map(Path::of)
        .filter(
            path ->
                Files.exists(path.resolve("module-info.class"))
                    || String.valueOf(path.getFileName()).startsWith("onsager-"))
        .flatMap(path -> ModuleFinder.of(path).findAll().stream())
        .filter(module -> !module.descriptor().name().equals("org.onsager.testkit"))
        .toList();
  }

  @Test
  void rulesSeeEveryModule() {
    for (String name :
        List.of("core", "losses", "regularizers", "algorithms", "accelerator", "app")) {
      assertThat(PRODUCT)
          .as(name)
          .anyMatch(type -> type.getName().startsWith("org.onsager." + name + "."));
    }
  }

  @Test
  void providersDependOnCoreOnly() {
    for (ModuleReference module : MODULES) {
      String name = module.descriptor().name();
      if (!name.equals("org.onsager.app")) {
        noClasses()
            .that()
            .resideInAPackage(name + "..")
            .should()
            .dependOnClassesThat(
                resideInAPackage("org.onsager..")
                    .and(resideOutsideOfPackages(name + "..", "org.onsager.core..")))
            .check(PRODUCT);
        assertThat(module.descriptor().requires())
            .map(ModuleDescriptor.Requires::name)
            .filteredOn(required -> required.startsWith("org.onsager"))
            .isSubsetOf("org.onsager.core");
      }
    }
  }

  @Test
  void onlyAppKnowsWiringAndFileFormats() {
    noClasses()
        .that()
        .resideOutsideOfPackage("org.onsager.app..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "com.google.inject..",
            "jakarta.inject..",
            "tools.jackson..",
            "com.fasterxml..",
            "de.siegmar..",
            "picocli..")
        .check(PRODUCT);
  }

  @Test
  void appNamesNoConcretePlugin() {
    noClasses()
        .that()
        .resideInAPackage("org.onsager.app..")
        .should()
        .dependOnClassesThat(
            assignableTo(Plugin.class)
                .or(assignableTo(Provider.class))
                .or(assignableTo(LinearAlgebra.class))
                .and(resideOutsideOfPackage("org.onsager.core.."))
                .and(not(INTERFACES)))
        .check(PRODUCT);
  }

  @Test
  void commandLineGoesThroughThePipeline() {
    noClasses()
        .that()
        .resideInAPackage("org.onsager.app.cli..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "org.onsager.algorithms..",
            "org.onsager.app.read..",
            "org.onsager.app.model..",
            "org.onsager.app.curve..",
            "org.onsager.app.experiment..")
        .check(PRODUCT);
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("org.onsager.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void librariesDoNotPrint() {
    noClasses()
        .that()
        .resideOutsideOfPackage("org.onsager.app.cli..")
        .should(ACCESS_STANDARD_STREAMS)
        .orShould()
        .dependOnClassesThat()
        .belongToAnyOf(FileDescriptor.class, java.io.Console.class)
        .orShould()
        .callMethodWhere(target(name("printStackTrace")))
        .check(PRODUCT);
  }

  @Test
  void onlyTheCompositionRootDiscoversServices() {
    classes()
        .that()
        .doNotBelongToAnyOf(Catalogue.class, LinearAlgebra.class)
        .should()
        .onlyDependOnClassesThat()
        .doNotBelongToAnyOf(ServiceLoader.class)
        .check(PRODUCT);
    noClasses()
        .that()
        .doNotBelongToAnyOf(OnsagerModule.class, Plugins.class)
        .should()
        .callMethod(Catalogue.class, "load")
        .orShould()
        .callMethod(LinearAlgebra.class, "best", int.class)
        .check(PRODUCT);
  }

  @Test
  void modulePathAndClassPathOfferTheSameServices() throws IOException {
    String folder = "META-INF/services/";
    for (ModuleReference module : MODULES) {
      Map<String, Set<String>> listed = new HashMap<>();
      try (ModuleReader reader = module.open()) {
        for (String resource :
            reader.list().filter(name -> name.startsWith(folder) && !name.endsWith("/")).toList()) {
          try (InputStream bytes = reader.open(resource).orElseThrow()) {
            listed.put(
                resource.substring(folder.length()),
                new String(bytes.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .map(String::strip)
                    .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                    .collect(Collectors.toSet()));
          }
        }
      }
      Map<String, Set<String>> declared =
          module.descriptor().provides().stream()
              .collect(
                  Collectors.toMap(
                      ModuleDescriptor.Provides::service,
                      provides -> Set.copyOf(provides.providers())));
      assertThat(listed).as(module.descriptor().name()).isEqualTo(declared);
    }
  }
}
