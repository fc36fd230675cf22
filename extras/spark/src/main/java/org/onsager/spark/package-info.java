/**
 * Onsager on Apache Spark: a runner for experiments, and a spark.ml estimator for tables whose rows
 * stay distributed.
 */
@NullMarked
package org.onsager.spark;

import org.jspecify.annotations.NullMarked;
