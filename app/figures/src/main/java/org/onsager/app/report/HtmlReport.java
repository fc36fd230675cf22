package org.onsager.app.report;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.onsager.app.chart.CellChart;
import org.onsager.app.chart.Figure;
import org.onsager.app.chart.Panel;
import org.onsager.app.io.Markup;
import org.onsager.core.Numbers;

/** Builds a page from the top down. Everything given to it is text, never markup. */
public final class HtmlReport {
  private static final int DIGITS = 5;

  /** So few rows are not worth a click. */
  private static final int FEW_MORE = 5;

  private static final Pattern FLAG =
      Pattern.compile("(?<= )--[a-z-]+( [\\w]+(?:\\.\\d+)?(?=\\.))?");
  private static final String PAGE =
      """
      <!DOCTYPE html>
      <html lang="en">
      <head>
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
      <title>%1$s</title>
      <style>
      body { font: 16px/1.5 system-ui, sans-serif; color: #222; background: #fff;
             max-width: 64rem; margin: 1.5rem auto; padding: 0 1rem; overflow-wrap: break-word; }
      h1 { font-size: 1.6rem; line-height: 1.25; margin: 0 0 .8rem; }
      h2 { font-size: 1.3rem; margin: 2rem 0 .5rem; }
      h1, h2, h3 { break-after: avoid; }
      figure { margin: 1rem 0; break-inside: avoid; }
      figure > svg { max-width: 100%%; height: auto; }
      .narrow { display: none; }
      dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); }
      dd { margin: 0; }
      .facts { gap: .2rem 1rem; }
      .facts dt { color: #5f6368; }
      .answers { margin: 0 0 1rem; border-bottom: 1px solid #ddd; }
      .answers > * { padding: .7rem 0; border-top: 1px solid #ddd; }
      .answers dt { font-weight: 600; color: #005a8d; padding-right: 1.5rem; }
      .table { overflow-x: auto; margin: .5rem 0; }
      table { border-collapse: collapse; font-size: .85rem; font-variant-numeric: tabular-nums; }
      tr { break-inside: avoid; }
      th, td { padding: .2rem .6rem; border-bottom: 1px solid #ddd; text-align: left; white-space: nowrap; }
      th { white-space: normal; vertical-align: bottom; }
      .name { width: max-content; max-width: 20rem; white-space: normal; overflow-wrap: anywhere; }
      td > svg { display: block; width: 14rem; overflow: visible; }
      .number { text-align: right; }
      .prose { white-space: normal; }
      .notice { border-left: 4px solid #e69f00; background: #fff8e8; padding: .4rem .8rem; }
      pre { background: #f6f8fa; padding: 1rem; overflow-x: auto; font-size: .85rem; }
      code { white-space: nowrap; font-size: .9em; }
      summary { cursor: pointer; }
      .cards { display: flex; flex-wrap: wrap; gap: 1rem; margin: .8rem 0; }
      .card { margin: 0; max-width: 100%%; border-top: 1px solid #ddd; padding-top: .3rem; }
      .card > svg { vertical-align: top; }
      .card figcaption { width: 0; min-width: 100%%; overflow-wrap: anywhere; line-height: 1.3; }
      .card small { display: block; color: #5f6368; }
      .card .table { width: 330px; max-width: 100%%; }
            .card .table:has(th:nth-child(5)) { width: 460px; }
      .card table { width: 100%%; font-size: .75rem; line-height: 1.25; }
      .card :is(th, td) { padding: .1rem .25rem; border-color: #eee; }
      .card .name { max-width: 7rem; }
      .card td > svg { width: 6.5rem; }
      @media screen and (max-width: 36rem) {
        body { font-size: 14px; line-height: 1.4; margin: .8rem auto; padding: 0 .75rem; }
        h1 { font-size: 1.15rem; margin-bottom: .5rem; }
        h2 { font-size: 1.1rem; }
        .wide { display: none; }
        .narrow, .answers { display: block; }
        .answers dt { padding: .35rem 0 0; }
        .answers dd { padding: 0 0 .35rem; border: 0; }
        table { font-size: .75rem; }
        th, td { padding: .2rem .35rem; }
        .name { max-width: 9.5rem; }
        /* A shadow at the right edge, for as long as more of the table lies beyond it. */
        .table { background: linear-gradient(#fff, #fff) right / 1rem 100%% no-repeat local,
                 linear-gradient(to left, #0003, #0000) right / .6rem 100%% no-repeat; }
        td > svg { width: 5.5rem; }
      }
      @media print {
        body { font-size: 10pt; margin: 0; padding: 0; max-width: none; }
        figure > svg { max-height: 22cm; }
        .single > svg { max-height: 8.5cm; width: auto; }
        p:has(+ figure, + .table) { break-after: avoid; }
        .table { overflow: visible; }
        table { font-size: 8pt; }
        th, td { padding: .15rem .3rem; }
        .name { max-width: 4.2cm; }
        td > svg { width: 2.8cm; }
        pre { white-space: pre-wrap; }
      }
      </style>
      </head>
      <body>
      <h1>%1$s</h1>
      %2$s</body>
      </html>
      """;

  /** A table's cell that is already written, and is aligned as a number. */
  record Numeral(String text) {}

  /** A table's cell of sentences, which may take several lines. */
  record Prose(String text) {}

  private final String title;
  private final StringBuilder body;
  private final String headingTag;

  public HtmlReport(String title) {
    this(title, new StringBuilder(), "h2");
  }

  private HtmlReport(String title, StringBuilder body, String headingTag) {
    this.title = title;
    this.body = body;
    this.headingTag = headingTag;
  }

  public HtmlReport heading(String text) {
    return element(headingTag, "", text);
  }

  /** Adds a heading, and returns a view of this page whose own headings rank below it. */
  HtmlReport section(String text) {
    heading(text);
    return new HtmlReport(title, body, "h3");
  }

  public HtmlReport paragraph(String text) {
    return text.isBlank() ? this : element("p", "", text);
  }

  /** A paragraph from a {@linkplain Message#format template}. */
  HtmlReport paragraph(String template, Object... values) {
    return paragraph(Wording.format(template, values));
  }

  /** A paragraph that stands out. */
  public HtmlReport notice(String text) {
    return element("p", " class=\"notice\"", text);
  }

  /** Text with its spaces and lines kept. */
  public HtmlReport listing(String text) {
    return element("pre", "", text);
  }

  /** The figure in two layouts, of which the screen's width shows one. */
  public HtmlReport figure(Figure figure) {
    String style = figure.panels().size() == 1 ? "wide single" : "wide";
    body.append("<figure class=\"" + style + "\">\n").append(figure.svg()).append("</figure>\n");
    body.append("<figure class=\"narrow\">\n").append(figure.narrowSvg()).append("</figure>\n");
    return this;
  }

  /** Cards side by side, as many to a row as the screen has room for. */
  HtmlReport cards(Runnable content) {
    body.append("<div class=\"cards\">\n");
    content.run();
    body.append("</div>\n");
    return this;
  }

  /** A table, or some {@link #tile}s, under a title. */
  void card(String title, String remark, Runnable content) {
    body.append("<figure class=\"card\"><figcaption>");
    element("b", "", title).element("small", "", remark);
    body.append("</figcaption>\n");
    content.run();
    body.append("</figure>\n");
  }

  /** A panel that is small enough for any screen. */
  void tile(Panel panel, int width, int height) {
    body.append(Figure.of(List.of(panel)).svg(width, height).strip());
  }

  /** Names beside their values, in the map's order. */
  public HtmlReport facts(Map<String, String> facts) {
    body.append("<dl class=\"facts\">\n");
    facts.forEach((name, value) -> element("dt", "", name).element("dd", "", value));
    body.append("</dl>\n");
    return this;
  }

  /** Questions beside their answers, in the map's order. No line breaks inside a flag. */
  HtmlReport answers(Map<String, String> answers) {
    body.append("<dl class=\"answers\">\n");
    answers.forEach(
        (question, answer) -> {
          element("dt", "", question);
          body.append("<dd>" + flagged(answer) + "</dd>\n");
        });
    body.append("</dl>\n");
    return this;
  }

  /** A table of text, numbers, which are rounded, small charts, and nulls, which are left blank. */
  public HtmlReport table(List<String> columns, List<List<@Nullable Object>> rows) {
    List<String> classes =
        IntStream.range(0, columns.size())
            .mapToObj(
                j ->
                    rows.stream()
                        .map(row -> row.get(j))
                        .anyMatch(cell -> cell instanceof Number || cell instanceof Numeral))
            .map(numeric -> numeric ? " class=\"number\"" : "")
            .toList();
    body.append("<div class=\"table\"><table>\n<thead><tr>");
    for (int j = 0; j < columns.size(); j++) {
      element("th", classes.get(j), columns.get(j));
    }
    body.append("</tr></thead>\n");
    for (List<@Nullable Object> row : rows) {
      body.append("<tr>");
      for (int j = 0; j < columns.size(); j++) {
        Object cell = row.get(j);
        if (cell instanceof CellChart chart) {
          body.append("<td>").append(chart.svg()).append("</td>\n");
        } else if (cell instanceof Prose prose) {
          body.append("<td class=\"prose\">" + flagged(prose.text()) + "</td>\n");
        } else if (j == 0 && cell instanceof String name) {
          body.append("<td><div class=\"name\">" + Markup.escape(name) + "</div></td>\n");
        } else {
          element("td", classes.get(j), text(cell));
        }
      }
      body.append("</tr>\n");
    }
    body.append("</table></div>\n");
    return this;
  }

  /** The same, with the rows past so many closed. */
  HtmlReport table(List<String> columns, List<List<@Nullable Object>> rows, int open) {
    if (rows.size() <= open + FEW_MORE) {
      return table(columns, rows);
    }
    return table(columns, rows.subList(0, open))
        .folded(
            (rows.size() - open) + " more",
            rest -> rest.table(columns, rows.subList(open, rows.size())));
  }

  private static String flagged(String text) {
    return FLAG.matcher(Markup.escape(text)).replaceAll("<code>$0</code>");
  }

  private static String text(@Nullable Object cell) {
    return cell instanceof Double number
        ? Numbers.rounded(number, DIGITS)
        : cell instanceof Numeral numeral ? numeral.text() : Objects.toString(cell, "");
  }

  /** A part that stays closed until its summary is clicked. */
  public HtmlReport folded(String summary, Consumer<HtmlReport> content) {
    body.append("<details>");
    content.accept(element("summary", "", summary));
    body.append("</details>\n");
    return this;
  }

  public String html() {
    return PAGE.formatted(Markup.escape(title), body);
  }

  private HtmlReport element(String tag, String attributes, String text) {
    body.append("<" + tag + attributes + ">" + Markup.escape(text) + "</" + tag + ">\n");
    return this;
  }
}
