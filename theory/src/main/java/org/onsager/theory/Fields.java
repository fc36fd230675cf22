package org.onsager.theory;

import org.onsager.theory.block.Message;
import org.onsager.theory.block.Reply;
import org.onsager.theory.block.Response;
import org.onsager.theory.block.State;

/**
 * The four messages of GVAMP in the large-size limit: the arguments of the {@link
 * ReplicaPotential}.
 *
 * @param toSignal (Q₁, m̂₁ₓ, χ̂₁ₓ), into the penalty's proximal map
 * @param fromSignal (Q₂, m̂₂ₓ, χ̂₂ₓ), its reply
 * @param toOutput (P₁, m̂₁z, χ̂₁z), into the loss's proximal map
 * @param fromOutput (P₂, m̂₂z, χ̂₂z), its reply
 */
public record Fields(Field toSignal, Field fromSignal, Field toOutput, Field fromOutput) {
  static Fields of(State state, Response signal, Response output) {
    return new Fields(
        Field.of(state.signal()),
        Field.of(signal.reply()),
        Field.of(state.output()),
        Field.of(output.reply()));
  }

  /**
   * A field distributed as m̂·truth + √χ̂·ξ, with its precision.
   *
   * @param overlap m̂
   * @param variance χ̂
   */
  public record Field(double precision, double overlap, double variance) {
    static Field of(Message message) {
      return of(1, message.scale(), message.deviation(), message.step());
    }

    static Field of(Reply reply) {
      return of(reply.shrinkage(), reply.gain(), reply.noise(), reply.susceptibility());
    }

    private static Field of(double precision, double overlap, double deviation, double divisor) {
      return new Field(
          precision / divisor, overlap / divisor, (deviation / divisor) * (deviation / divisor));
    }

    Message message() {
      return new Message(1 / precision, overlap / precision, Math.sqrt(variance) / precision);
    }

    /** E h²/2Q. */
    double energy(double truthVariance) {
      return (truthVariance * overlap * overlap + variance) / (2 * precision);
    }

    Field plus(Field other) {
      return new Field(
          precision + other.precision, overlap + other.overlap, variance + other.variance);
    }
  }
}
