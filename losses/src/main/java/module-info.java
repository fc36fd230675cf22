/** The built-in losses. */
module org.onsager.losses {
  requires transitive org.onsager.core;
  requires org.apache.commons.numbers.gamma;

  exports org.onsager.losses;

  provides org.onsager.core.plugin.Provider with
      org.onsager.losses.Cox.Factory,
      org.onsager.losses.Multinomial.Factory,
      org.onsager.losses.Ordinal.Factory,
      org.onsager.losses.SeveralSquared.Factory,
      org.onsager.losses.Absolute.Factory,
      org.onsager.losses.Binomial.Factory,
      org.onsager.losses.EpsilonInsensitive.Factory,
      org.onsager.losses.Gamma.Factory,
      org.onsager.losses.Hinge.Factory,
      org.onsager.losses.Huber.Factory,
      org.onsager.losses.Logistic.Factory,
      org.onsager.losses.NegativeBinomial.Factory,
      org.onsager.losses.Poisson.Factory,
      org.onsager.losses.Probit.Factory,
      org.onsager.losses.Quantile.Factory,
      org.onsager.losses.Squared.Factory,
      org.onsager.losses.SquaredHinge.Factory,
      org.onsager.losses.Tweedie.Factory;
}
