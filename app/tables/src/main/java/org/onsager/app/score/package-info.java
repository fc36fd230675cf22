/** The arithmetic of a prediction. It uses the JDK alone, since the scorer JAR carries it too. */
@NullMarked
package org.onsager.app.score;

import org.jspecify.annotations.NullMarked;
