"""Which items of STARD 2015 a report covers: Bossuyt PM et al. (2015), BMJ 351:h5527. The wording is MedEval's own."""

from medeval_gui.analyses.comparison.analysis import ComparisonSettings
from medeval_gui.analyses.subgroups.analysis import SubgroupAnalysis
from medeval_gui.present.blocks import Block, Heading, Note, TextTable
from medeval_gui.present.words.wording import Wording, later
from medeval_gui.study.study import Study

_ITEMS = {
    "1": later("A title that shows the study is about diagnostic accuracy"),
    "2": later("An abstract with structured headings"),
    "3": later("The background, and what the test is for"),
    "4": later("What the study set out to show"),
    "5": later("Whether data were gathered prospectively or looked up afterwards"),
    "6": later("Who could take part"),
    "7": later("How possible participants were found"),
    "8": later("Where and when they were found"),
    "9": later("Whether they were taken in sequence, at random or as convenient"),
    "10a": later("The test under study, well enough to repeat it"),
    "10b": later("The reference standard, well enough to repeat it"),
    "11": later("Why this reference standard was chosen"),
    "12a": later("The test's threshold, and whether it was fixed beforehand"),
    "12b": later("What the reference standard counts as disease, and why"),
    "13a": later("What those who ran the test knew of each case"),
    "13b": later("What those who judged the reference standard knew"),
    "14": later("How accuracy was estimated and compared"),
    "15": later("What was done with unclear results"),
    "16": later("What was done with missing results"),
    "17": later("Analyses of subgroups, and whether they were planned"),
    "18": later("How the number of participants was decided"),
    "19": later("A diagram of who entered and who was left out"),
    "20": later("The participants' age, sex and clinical state"),
    "21a": later("How severe the disease was in the diseased"),
    "21b": later("What else the others had"),
    "22": later("Time and treatment between test and reference standard"),
    "23": later("The test's results against the reference standard's"),
    "24": later("Accuracy, with confidence intervals"),
    "25": later("Any harm from either test"),
    "26": later("Weaknesses, biases, and to whom the results apply"),
    "27": later("What it means for practice"),
    "28": later("Where the study is registered"),
    "29": later("Where the protocol can be read"),
    "30": later("Who paid, and what part they played"),
}


def stard_section(study: Study, say: Wording) -> list[Block]:
    details, question, prints = study.report.details, study.question, study.report.prints
    has_groups = SubgroupAnalysis.applies(study)
    covered = {"12a": True, "14": True, "15": True, "16": True, "23": True, "24": True}
    covered |= {"1": not (details.title or question.agreement), "19": prints("flow")}
    in_part = {
        "4": bool(question.findings[0].goals or question.settings(ComparisonSettings).margin),
        "12b": True,
        "17": has_groups and prints(SubgroupAnalysis.NAME),
        "20": has_groups and prints("cohort"),
    }
    written = {"1": details.title, "3": details.intended_use, "5": details.design, "8": details.sites}
    written |= {"10a": details.model, "10b": details.reference_standard, "26": details.limitations}

    def state(item: str) -> str:
        if covered.get(item):
            return "● " + say("In this report")
        if in_part.get(item):
            return "◐ " + say("In part; the author adds the rest")
        return "◐ " + say("In the author's words; check it") if written.get(item) else "○ " + say("For the author")

    head, rows = [say("Item"), say("Subject"), say("Where")], [[k, say(text), state(k)] for k, text in _ITEMS.items()]
    note = say(
        "The subjects are paraphrased; a journal will ask for the original checklist (Bossuyt et al., BMJ "
        "2015;351:h5527). This report does not show compliance with any regulation."
    )
    return [Heading(say("Reporting checklist (STARD 2015)")), TextTable(head, rows, "lLl"), Note(note)]
