"""The four lessons that are told with ten people."""

from medeval_gui.analyses.prevalence.section import prevalence_figure, thousand_figure
from medeval_gui.present.figures import colours
from medeval_gui.present.figures.lessons import accuracy_figure, accuracy_sum
from medeval_gui.present.words.measures import CELL_NAMES, MEANINGS, estimate_line, line
from medeval_gui.present.words.topics import Topic
from medeval_gui.results.measures import CELLS
from medeval_gui.stats.counts import Counts
from medeval_gui.ui.learn.people import People, Tiles
from medeval_gui.ui.learn.topic_page import PrevalenceSlider, TopicPage
from medeval_gui.ui.panels.matrix import MatrixPanel
from medeval_gui.ui.plots.figure_view import FigureView
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import hint, label
from medeval_gui.ui.widgets.layout import Title, column, row, stack


class AccuracyLesson(TopicPage):
    def __init__(self, loaded: Workspace) -> None:
        super().__init__(loaded, Topic.ACCURACY)
        say = self.say
        intro = say(
            "Ten people, two of them ill. Model A calls everyone healthy. Model B finds both, at the cost of two "
            "false alarms. Each is right about eight of the ten, yet only one of them is of any use."
        )
        self.add(intro)
        self.tiles: list[Tiles] = []
        self._results = {}
        models = {say("Model A"): Counts(0, 2, 0, 8), say("Model B"): Counts(2, 0, 2, 6)}
        for (name, counts), ink in zip(models.items(), colours.MODELS, strict=False):
            people = People(self.own, counts, clickable=False, height=92)
            self._results[name] = people.result()
            self.tiles.append(Tiles(self.own, ["accuracy"]))
            self.tiles[-1].show_result(self._results[name])
            self.tiles[-1].setFixedWidth(180)
            self.own.pointed_at.connect(people.light)
            self.add(row(label(name, ink, 14, bold=True), 8, people, self.tiles[-1]))
        self.slider, self.plot = PrevalenceSlider(say, 20, self._refresh), FigureView()
        self.sums = [label(ink=ink, size=15, bold=True) for ink in colours.MODELS[:2]]
        self.plot.setMinimumSize(340, 190)
        formula = label(say("Accuracy = sensitivity × prevalence + specificity × (1 − prevalence)"), size=14, wrap=True)
        moral = say(
            "Move the prevalence. The models stay the same, but their accuracy changes: where disease is rare, "
            "finding no one looks best."
        )
        sums = column(label(moral, size=14, wrap=True), self.slider, 6, formula, *self.sums, None, spacing=8)
        self.add(6, (row((sums, 1), (self.plot, 1), spacing=20), 1))
        self.setFocusProxy(self.slider)
        self._refresh()

    def _refresh(self) -> None:
        prevalence, say = self.slider.prevalence, self.say
        for shown, (name, result) in zip(self.sums, self._results.items(), strict=True):
            shown.setText(say.named(name, accuracy_sum(result, prevalence, say)))
        self.plot.show_figure(accuracy_figure(self._results, prevalence, say))


class SensitivityLesson(TopicPage):
    def __init__(self, loaded: Workspace) -> None:
        super().__init__(loaded, Topic.SENSITIVITY)
        say, own = self.say, self.own
        self.people = People(own, Counts(2, 1, 1, 6), clickable=True)
        self.tiles = Tiles(own, ["sensitivity", "specificity", "prevalence", "accuracy"])
        self.meaning = label(size=14, wrap=True)
        intro = say(
            "Ten people, three of them ill. Under each stands the model's call. Sensitivity looks only at the ill, "
            "and asks how many were found. Specificity looks only at the healthy, and asks how many were cleared."
        )
        key = hint(say("Those in a frame are the numerator. Those who are not faded are the denominator."))
        self.add(intro, say("Click a person to change the call, or point at a measure."))
        self.add(8, self.people, key, 8, self.tiles, self.meaning, None)
        own.pointed_at.connect(self._light)
        self.people.changed.connect(self._refresh)
        self.setFocusProxy(self.people)
        self.tiles.show_result(self.people.result())

    def _refresh(self, cell: str) -> None:
        self.tiles.show_result(self.people.result())
        self.own.pointed_at.emit("sensitivity" if cell in CELLS["sensitivity"][1] else "specificity")

    def _light(self, measure: str) -> None:
        self.people.light(measure)
        self.meaning.setText(self.say(MEANINGS[measure]) if measure else "")


class PredictiveLesson(TopicPage):
    def __init__(self, loaded: Workspace) -> None:
        super().__init__(loaded, Topic.PREDICTIVE)
        say, own = self.say, self.own
        self.people = People(own, Counts(2, 1, 2, 5), clickable=False, height=92)
        self.tiles = Tiles(own, ["ppv", "npv"])
        self.slider, self.values = PrevalenceSlider(say, 30, self._refresh), label(size=15, bold=True)
        self.curves, self.thousand = FigureView(), FigureView()
        self.values.setFixedWidth(300)
        for plot in (self.curves, self.thousand):
            plot.setMinimumSize(330, 210)
        thousand = stack(Title(say("Of 1,000 patients")), self.thousand, spacing=0)
        intro = say(
            "At the bedside you know the call and not the truth. PPV answers: this patient was called positive, so "
            "how likely is disease? NPV answers the same for a negative call and health. Point at either."
        )
        elsewhere = say(
            "Now take the same test to another clinic. The rarer the disease, the more of its alarms are false."
        )
        ratios = say(
            "The bands are wide because they rest on ten people. A likelihood ratio does not depend on the "
            "prevalence: it is the factor by which a call multiplies the odds of disease. The diagnostic odds "
            "ratio is the positive one over the negative one."
        )
        self.add(intro, row(self.people, self.tiles), elsewhere, row(self.slider, 12, self.values))
        self.add((row((self.curves, 1), (thousand, 1), spacing=12), 1), hint(ratios))
        own.pointed_at.connect(self.people.light)
        self.setFocusProxy(self.slider)
        self.tiles.show_result(self.people.result())
        self._refresh()

    def _refresh(self) -> None:
        result, say = self.people.result(self.slider.prevalence), self.say
        values = (estimate_line(key, found, result.intervals.level, say) for key, found in result.at_prevalence.items())
        self.values.setText(say.join(f"{each.name} {each.value}" for each in values))
        self.curves.show_figure(prevalence_figure(result, say))
        self.thousand.show_figure(thousand_figure(result, say))


class MatrixLesson(TopicPage):
    def __init__(self, loaded: Workspace) -> None:
        super().__init__(loaded, Topic.MATRIX)
        say, own = self.say, self.own
        self.people, self.matrix = People(own, Counts(2, 1, 2, 5), clickable=True), MatrixPanel(own, lists_cases=False)
        self.sentence = label(size=15, wrap=True)
        self.matrix.setFixedSize(470, 260)
        intro = say(
            "The matrix sorts people by the truth, in rows, and by the call, in columns. Each of the four measures "
            "is one cell over a total: sensitivity and specificity over their row, PPV and NPV over their column."
        )
        task = say("Point at a measure at the edge of the matrix. Click a person to move them to another cell.")
        self.add(intro, task, self.people, row(self.matrix, self.sentence, spacing=20), None)
        own.pointed_at.connect(self._light)
        self.people.changed.connect(self._refresh)
        self.setFocusProxy(self.matrix.margins["sensitivity"])
        self._measure = ""
        self._refresh()

    def _refresh(self, _cell: str = "") -> None:
        self.own.result_changed.emit(self.people.result())
        self._light(self._measure)

    def _light(self, measure: str) -> None:
        self.people.light(measure)
        self._measure, say, text = measure, self.say, ""
        if measure:
            shown, ((cell,), total) = line(measure, self.people.result(), say), CELLS[measure]
            over = " + ".join(say(CELL_NAMES[each]) for each in total)
            value = f"{shown.fraction} = {shown.value}" if shown.fraction else shown.reading
            text = f"{shown.name}\n= {say(CELL_NAMES[cell])} / ({over})\n= {value}\n\n{say(MEANINGS[measure])}"
        self.sentence.setText(text)
