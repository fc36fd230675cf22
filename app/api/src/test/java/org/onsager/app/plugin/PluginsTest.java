package org.onsager.app.plugin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.onsager.app.plugin.JarBuilder.penalty;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.onsager.app.Onsager;
import org.onsager.app.OnsagerModule;
import org.onsager.core.InvalidInputException;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.LinearAlgebraProvider;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Provider;

class PluginsTest {
  private static JarBuilder classes;
  private static JarBuilder modular;

  @TempDir Path folder;

  @BeforeAll
  static void compile(@TempDir Path scratch) throws IOException {
    classes =
        JarBuilder.compile(
            scratch,
            penalty("", "Good", "good", "2", ""),
            penalty("", "Twin", "good", "3", ""),
            penalty("", "Usurper", "ridge", "3", ""),
            penalty(
                "", "Thrower", "thrower", "1", "throw new IllegalStateException(\"no licence\");"),
            penalty("", "Needy", "needy", "lib.Scale.get()", "lib.Scale.get();"),
            penalty("", "Picky", "picky", "com.google.common.base.Strings.own()", ""),
            "package com.google.common.base; public class Strings { public static int own() {"
                + " return 11; } }",
            "package lib; public class Scale { public static int get() { return 5; } }",
            """
            import org.onsager.core.linear.*;
            public class Fast implements LinearAlgebraProvider {
              public int priority() { return 1000; }
              public LinearAlgebra create(int threads) { throw new org.onsager.core.InvalidInputException("chosen"); }
            }
            """);
    modular =
        JarBuilder.compile(
            scratch,
            "module m { requires org.onsager.core; provides org.onsager.core.plugin.Provider with"
                + " m.Modular, m.Maker; }",
            penalty("package m;", "Modular", "modular", "lib.Scale.get()", ""),
            penalty("package m;", "Made", "made", "1", ""),
            "package m; public class Maker { public static Made provider() { return new Made(); }"
                + " }",
            "package lib; public class Scale { public static int get() { return 7; } }");
  }

  private static double scale(Plugins plugins, String name) {
    return 2
        * new Context(plugins.catalogue(), LinearAlgebra.portable())
            .create(Regularizer.KIND, name)
            .value(1);
  }

  @Test
  void aPlainJarMayHaveTheDefaultPackageAndAnyName() throws IOException {
    Path jar = classes.plain("Good").write(folder.resolve("my plugins #1/1.0-native (copy).jar"));
    Plugins plugins = Plugins.load(jar, jar.getParent()).orThrow();
    assertThat(scale(plugins, "good")).isEqualTo(2);
    assertThat(Plugins.origin(plugins.catalogue().provider(Regularizer.KIND, "good")))
        .contains(jar);
    assertThat(Plugins.origin(plugins.catalogue().provider(Regularizer.KIND, "ridge"))).isEmpty();
  }

  @Test
  void eachSubfolderHasItsOwnVersionOfADependency() throws IOException {
    modular.only("m").write(folder.resolve("a/modular.jar"));
    modular.only("lib").write(folder.resolve("a/scale-7.jar"));
    classes.plain("Needy").write(folder.resolve("b/needy.jar"));
    classes.only("lib").write(folder.resolve("b/lib/scale-5.jar"));
    Plugins plugins = Plugins.load(folder).orThrow();
    assertThat(scale(plugins, "modular")).isEqualTo(7);
    assertThat(scale(plugins, "made")).isEqualTo(1);
    assertThat(scale(plugins, "needy")).isEqualTo(5);
  }

  @Test
  void aManifestNamesDependenciesAndTheyComeBeforeOnsagersOwn() throws IOException {
    classes.only("com").write(folder.resolve("deps/other guava.jar"));
    Path jar =
        classes
            .plain("Picky")
            .with("META-INF/MANIFEST.MF", "Class-Path: deps/other%20guava.jar\n")
            .write(folder.resolve("picky.jar"));
    assertThat(scale(Plugins.load(jar).orThrow(), "picky")).isEqualTo(11);
  }

  @Test
  void eachFaultNamesItsJarAndSparesTheRest() throws IOException {
    Files.writeString(folder.resolve("a-corrupt.jar"), "not a zip");
    Files.writeString(folder.resolve("._hidden.jar"), "not a zip");
    classes.plain("Thrower", "Good").write(folder.resolve("b-mixed.jar"));
    classes.plain("Picky").fromTheFuture().write(folder.resolve("c-future.jar"));
    modular.only("m").fromTheFuture().write(folder.resolve("d-future.jar"));
    classes.plain("Needy").write(folder.resolve("e-needy.jar"));
    classes.plain("Twin", "Usurper", "Absent").write(folder.resolve("f-twins.jar"));
    Plugins plugins = Plugins.load(folder);
    assertThat(plugins.problems())
        .satisfiesExactly(
            problem -> assertThat(problem).contains("a-corrupt.jar", "not a readable JAR"),
            problem -> assertThat(problem).contains("d-future.jar", "newer Java"),
            problem -> assertThat(problem).contains("b-mixed.jar", "Thrower", "no licence"),
            problem -> assertThat(problem).contains("c-future.jar", "newer Java"),
            problem -> assertThat(problem).contains("e-needy.jar", "needs the class lib.Scale"),
            problem -> assertThat(problem).contains("f-twins.jar", "'good'", "b-mixed.jar"),
            problem -> assertThat(problem).contains("f-twins.jar", "Absent", "no such class"));
    assertThat(scale(plugins, "good")).isEqualTo(2);
    assertThat(scale(plugins, "ridge")).isEqualTo(3);
    assertThatThrownBy(plugins::orThrow).hasMessageContaining("a-corrupt.jar");
  }

  @Test
  void theVariableAndTheInstallationAreSearchedButNoEmptyEntry() throws IOException {
    Path jar = classes.plain("Good").write(folder.resolve("good.jar"));
    modular.only("").write(folder.resolve("home/plugins/modular.jar"));
    // The working folder, if searched, would be reported as holding no plugin.
    String variable = String.join(File.pathSeparator, "", jar.toString(), " ", "absent", "");
    Plugins plugins = Plugins.load(List.of(), variable, folder.resolve("home").toString());
    assertThat(plugins.problems())
        .singleElement()
        .asString()
        .contains("'absent' in ONSAGER_PLUGINS");
    assertThat(scale(plugins, "good")).isEqualTo(2);
    assertThat(scale(plugins, "modular")).isEqualTo(7);
    assertThatThrownBy(() -> Plugins.load(Path.of(""))).isInstanceOf(InvalidInputException.class);
  }

  /** The example project of the first release had a probit, before one was built in. */
  @Test
  void aPluginKeepsANameThatWasBuiltInLater(@TempDir Path scratch) throws IOException {
    Path released =
        Path.of(System.getProperty("onsager.root"), "reference/files/release-0.1/plugin");
    JarBuilder builder =
        JarBuilder.compile(
                scratch,
                Files.readString(released.resolve("Probit.java.txt")),
                Files.readString(released.resolve("Normal.java.txt")))
            .with(JarBuilder.SERVICES, "com.example.plugin.Probit$Factory");
    Path jar = builder.write(folder.resolve("a.jar"));
    Catalogue catalogue = Plugins.load(jar).orThrow().catalogue();
    Provider<Loss> probit = catalogue.provider(Loss.KIND, "probit");
    assertThat(Plugins.origin(probit)).contains(jar);
    assertThat(new PluginCheck(new Context(catalogue, LinearAlgebra.portable())).of(probit, 1))
        .allMatch(verdict -> verdict.violations().isEmpty());

    // As on the class path, where the order is anyone's guess.
    Provider<Loss> builtIn = Catalogue.load().provider(Loss.KIND, "probit");
    assertThat(new Catalogue(List.of(probit, builtIn)).providers()).containsExactly(probit);
    assertThatThrownBy(() -> new Catalogue(List.of(probit, builtIn, probit)))
        .hasMessageContaining("provided twice");

    builder.write(folder.resolve("b.jar"));
    assertThat(Plugins.load(folder).problems())
        .singleElement()
        .asString()
        .contains("b.jar", "'probit' is already provided by", "a.jar");
  }

  @Test
  void aJarThatRegistersNothingIsReported() throws IOException {
    assertThat(Plugins.load(classes.only("Good").write(folder.resolve("bare.jar"))).problems())
        .singleElement()
        .asString()
        .contains("no plugin", "bare.jar");
  }

  @Test
  void aBackEndInAJarCompetesByPriority() throws IOException {
    Path jar =
        classes
            .only("Fast")
            .with("META-INF/services/" + LinearAlgebraProvider.class.getName(), "Fast")
            .write(folder.resolve("fast.jar"));
    assertThatThrownBy(
            () -> Onsager.create(new OnsagerModule().withPlugins(Plugins.load(jar).orThrow())))
        .hasMessage("chosen");
  }
}
