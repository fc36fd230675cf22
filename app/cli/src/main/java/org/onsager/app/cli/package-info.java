/** The command line: it parses flags, calls the pipeline API and prints. One class per command. */
@NullMarked
package org.onsager.app.cli;

import org.jspecify.annotations.NullMarked;
