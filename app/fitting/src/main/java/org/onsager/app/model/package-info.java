/**
 * A fitted model: how rows are encoded as the training rows were, how they are scored, and the
 * model file.
 */
@NullMarked
package org.onsager.app.model;

import org.jspecify.annotations.NullMarked;
