package org.onsager.scorer.model;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** A factor of a term: an input, or an expansion of another variable. */
public sealed interface Variable {
  String name();

  /** Its levels and their shares, unless it is made of numbers. */
  Optional<Feature.Category> category();

  /** The names of its columns in a product, with one for every level. */
  List<String> names();

  /** The variable that completes its basis, if one does. */
  default Optional<String> linearPart() {
    return Optional.empty();
  }

  /** Whether it is one number, which an expansion can take. */
  boolean isScalar();

  /**
   * A column of the file.
   *
   * @param quantiles a number's least value, quartiles and greatest value, for drawing
   */
  record Input(Feature feature, List<Double> quantiles) implements Variable {
    public static final int QUANTILES = 5;

    @Override
    public String name() {
      return feature.name();
    }

    @Override
    public Optional<Feature.Category> category() {
      return feature instanceof Feature.Category category
          ? Optional.of(category)
          : Optional.empty();
    }

    @Override
    public List<String> names() {
      return category().map(Feature.Category::indicators).orElse(List.of(name()));
    }

    @Override
    public boolean isScalar() {
      return category().isEmpty();
    }
  }

  /**
   * An expansion as it was learned.
   *
   * @param argument the name of a scalar variable
   * @param expansion its specification
   * @param plugin whether it is the code of a plugin
   * @param category for a basis of levels, those that the training rows had
   */
  record Derived(
      String name,
      String argument,
      String expansion,
      boolean plugin,
      Map<String, List<Double>> learned,
      Transform transform,
      Optional<Feature.Category> category)
      implements Variable {
    /** Columns are numbered from 1, where a linear part is the first. */
    @Override
    public List<String> names() {
      if (category.isPresent()) {
        return category.get().indicators();
      }
      int first = transform.extendsInput() ? 2 : 1;
      return isScalar()
          ? List.of(name)
          : IntStream.range(first, first + transform.width())
              .mapToObj(k -> name + "[" + k + "]")
              .toList();
    }

    @Override
    public Optional<String> linearPart() {
      return transform.extendsInput() ? Optional.of(argument) : Optional.empty();
    }

    @Override
    public boolean isScalar() {
      return category.isEmpty() && transform.width() == 1 && !transform.extendsInput();
    }
  }
}
