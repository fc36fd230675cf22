package org.onsager.app;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.INTERFACES;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameStartingWith;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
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
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.onsager.app.io.OutputFile;
import org.onsager.app.plugin.Plugins;
import org.onsager.app.read.InstalledFormats;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Plugin;
import org.onsager.core.plugin.Provider;
import org.onsager.core.service.Services;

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

  /**
   * Each module's packages from the bottom up, with "." for its root. A package may use only those
   * of lower layers, which "<" parts.
   */
  private static final Map<String, String> LAYERS =
      Map.of(
          "core",
          ". < concurrent service < linear < numerics plugin < expansion function kernel <"
              + " solver survival teacher validation < expectation filter",
          "losses",
          ".",
          "regularizers",
          ".",
          "ensembles",
          "matrix prior space teacher",
          "algorithms",
          "expansion filter kernel newton passing shard stop tune < risk < dependence joint"
              + " multiplier pooled spectral < solver < path refine scaling < fit < calibration"
              + " evaluation filtered inference < additive",
          "theory",
          "block < filter fixed < .",
          "app",
          "data result sweep < io < chart plugin simulation < curve read < model < fit"
              + " onnx sql < report < experiment < . < bridge cli");

  private static int layer(String module, JavaClass type) {
    String name = type.getPackageName().substring(("org.onsager." + module).length());
    List<String> layers = List.of(LAYERS.get(module).split(" < "));
    return IntStream.range(0, layers.size())
        .filter(
            k ->
                List.of(layers.get(k).split(" "))
                    .contains(name.isEmpty() ? "." : name.substring(1)))
        .findFirst()
        .orElseThrow(() -> new AssertionError(type.getPackageName() + " has no layer"));
  }

  @Test
  void packagesUseOnlyLowerLayers() {
    for (String module : LAYERS.keySet()) {
      DescribedPredicate<JavaClass> own = resideInAPackage("org.onsager." + module + "..");
      for (JavaClass type : PRODUCT.that(own)) {
        int layer = layer(module, type);
        assertThat(type.getDirectDependenciesFromSelf())
            .filteredOn(use -> own.test(use.getTargetClass()))
            .filteredOn(use -> !use.getTargetClass().getPackageName().equals(type.getPackageName()))
            .noneMatch(use -> layer(module, use.getTargetClass()) >= layer);
      }
    }
  }

  @Test
  void theRootOfAppHoldsThePublicApiAlone() {
    classes()
        .that()
        .resideInAPackage("org.onsager.app")
        .and()
        .areTopLevelClasses()
        .and()
        .doNotHaveSimpleName("package-info")
        .and()
        // They read and write public types of the root, and so cannot lie below it.
        .haveNameNotMatching(".*Provenance(Json|Text)")
        .should()
        .bePublic()
        .check(PRODUCT);
  }

  @Test
  void onlyTheCommandLineSpellsFlags() throws IOException {
    // --release is javac's.
    Pattern flag = Pattern.compile("\"([^\"]*[ (])?--(?!release)[a-z]");
    for (String module : LAYERS.keySet()) {
      try (Stream<Path> files = Files.walk(Path.of(System.getProperty("onsager.root"), module))) {
        List<Path> sources =
            files
                .filter(file -> file.toString().matches(".*src.main.java.*\\.java"))
                .filter(file -> !file.getParent().endsWith("cli"))
                .toList();
        assertThat(sources).isNotEmpty();
        for (Path source : sources) {
          assertThat(Files.readAllLines(source))
              .as(source.toString())
              .noneMatch(flag.asPredicate());
        }
      }
    }
  }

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
    for (String name : Stream.concat(LAYERS.keySet().stream(), Stream.of("accelerator")).toList()) {
      assertThat(PRODUCT)
          .as(name)
          .anyMatch(type -> type.getName().startsWith("org.onsager." + name + "."));
    }
  }

  @Test
  void providersDependOnCoreOnly() {
    for (ModuleReference module : MODULES) {
      String name = module.descriptor().name();
      if (module.descriptor().packages().stream().noneMatch(p -> p.startsWith("org.onsager.app"))) {
        noClasses()
            .that()
            .resideInAPackage(name + "..")
            .should()
            .dependOnClassesThat(
                resideInAPackage("org.onsager..")
                    .and(
                        resideOutsideOfPackages(
                            name + "..", "org.onsager.core..", "org.onsager.scorer..")))
            .check(PRODUCT);
        assertThat(module.descriptor().requires())
            .map(ModuleDescriptor.Requires::name)
            .filteredOn(required -> required.startsWith("org.onsager"))
            .isSubsetOf("org.onsager.core", "org.onsager.scorer");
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
                // These stand in for plugins that a model file declares.
                .and(not(nameStartingWith("org.onsager.app.model.Absent$")))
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
            "org.onsager.app.fit..",
            "org.onsager.app.curve..",
            "org.onsager.app.experiment..")
        .check(PRODUCT);
  }

  @Test
  void theScorerUsesTheJdkAlone() {
    String[] carried = {"org.onsager.scorer.."};
    noClasses()
        .that()
        .resideInAnyPackage(carried)
        .should()
        .dependOnClassesThat(
            resideOutsideOfPackages(carried)
                .and(resideOutsideOfPackages("java..", "org.jspecify..")))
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
        // It writes to /dev/stdout only when given that name.
        .and()
        .doNotBelongToAnyOf(OutputFile.class)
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
        .doNotBelongToAnyOf(Services.class, InstalledFormats.class)
        .should()
        .onlyDependOnClassesThat()
        .doNotBelongToAnyOf(ServiceLoader.class)
        .check(PRODUCT);
    classes()
        .that()
        .doNotBelongToAnyOf(Catalogue.class, LinearAlgebra.class, Services.class)
        .should()
        .onlyDependOnClassesThat()
        .doNotBelongToAnyOf(Services.class)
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
