package org.onsager.core.plugin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onsager.core.InvalidInputException;
import org.onsager.core.linear.LinearAlgebra;

/** From written specification to plugin, and the message for each way to get it wrong. */
final class CatalogueTest {
  private record Gadget(Spec spec) implements Plugin {}

  private static final Kind<Gadget> KIND = new Kind<>("gadget", Gadget.class);
  private static final Parameter<Double> WIDTH =
      Parameter.number("width", "how wide", Range.POSITIVE);
  private static final Parameter<Integer> ORDER =
      Parameter.integer("order", "how often", Range.closed(1, 9)).withDefault(2);
  private static final Parameter<String> SIDE =
      Parameter.choice("side", "which side", List.of("left", "right")).withDefault("left");

  private static final class Factory extends Provider<Gadget> {
    Factory(String name) {
      super(KIND, name, "A fixture", WIDTH, ORDER, SIDE);
    }

    @Override
    public Gadget create(Parameters given, Context context) {
      return new Gadget(
          Spec.of(name())
              .with(WIDTH, given.get(WIDTH))
              .with(ORDER, given.get(ORDER))
              .with(SIDE, given.get(SIDE)));
    }
  }

  private final Context context =
      new Context(
          new Catalogue(List.of(new Factory("widget"), new Factory("lever"))),
          LinearAlgebra.portable());

  @Test
  void fillsInDefaultsAndIgnoresSpaces() {
    assertThat(context.create(KIND, " widget : side = right, width=2.50").spec())
        .hasToString("widget:width=2.5,order=2,side=right");
  }

  @ParameterizedTest
  @ValueSource(
      doubles = {0.1 + 0.2, 1e-300, Double.MIN_VALUE, Double.MAX_VALUE, 1e15, 123456789.125})
  void aNumberSurvivesBeingWritten(double width) {
    String written = Spec.of("lever").with(WIDTH, width).toString();
    assertThat(new Parameters(Spec.parse(written), List.of(WIDTH)).get(WIDTH)).isEqualTo(width);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          widgit                 | Unknown gadget 'widgit'. Did you mean 'widget'? Available: lever, widget.
          widget                 | In gadget 'widget': 'width' is required: how wide, a number > 0.
          widget:widht=1         | Unknown parameter 'widht'. Did you mean 'width'?
          widget:width=0         | 'width' must be a number > 0, not '0'.
          widget:width=NaN       | not 'NaN'
          widget:width=1e999     | not '1e999'
          widget:width=1f        | not '1f'
          widget:width=1,5       | not '1,5'
          widget:order=2.5       | 'order' must be a whole number in [1, 9], not '2.5'.
          widget:side=up         | 'side' must be left or right, not 'up'.
          widget:width=1,width=2 | it gives 'width' twice
          widget:3               | '3' is not key=value
          :width=1               | it has no name
          """)
  void explainsABadSpecification(String spec, String message) {
    assertThatThrownBy(() -> context.create(KIND, spec))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void refusesBadDeclarations() {
    assertThatThrownBy(() -> new Catalogue(List.of(new Factory("lever"), new Factory("lever"))))
        .hasMessageContaining("'lever' is provided twice");
    assertThatThrownBy(() -> new Factory("My Lever")).hasMessageContaining("lower-case words");
    assertThatThrownBy(() -> WIDTH.withDefault(-1.0)).hasMessageContaining("a number > 0");
  }
}
