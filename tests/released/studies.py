"""Invented studies that between them use every option, as the words of their commands. No row is a patient's."""

import shlex
from pathlib import Path

HERE = Path(__file__).parent
BASIC = "evaluate 2024.csv --truth truth"
DETAILS = (
    "--title Validation --author 'Imaging group' --institution 'Invented hospital' --model 'A 2.1' "
    "--intended-use Triage --design Retrospective --sites 'Three wards' --reference-standard CT "
    "--limitations 'One year'"
)
EVERYTHING = (
    f"{BASIC} --score A --threshold 0.5 --prespecified Protocol --patient patient --group site --group age=40,65 "
    "--date day --period quarter --calibration --partial-auc specificity=0.7:1 --prevalence 0.05 --roc-band "
    f"--auc-ci bootstrap --seed 7 --goal sensitivity=0.7 --goal ppv=0.1 {DETAILS}"
)
FINDINGS = "evaluate 2024.csv --truth labels --label-separator '|'"

RELEASED = {
    "plain": f"{BASIC} --score A",
    "everything": EVERYTHING,
    "everything_in_chinese": f"{EVERYTHING} --lang zh-TW",
    "omitted": f"{EVERYTHING} --omit flow --omit cohort --omit threshold --omit prevalence --omit subgroups "
    "--omit time --omit stard --omit signatures",
    "three_models": f"{BASIC} --score A --score B --score reader --name First --name Second --name Reader "
    "--choose sensitivity=0.8 --non-inferiority 0.1 --group site --precision-recall --level 0.9 --ci exact",
    "two_models_unopposed": f"{BASIC} --score A --score marker --rule ge --rule lt --unit '' --unit mg "
    "--threshold 0.4 --threshold 40 --auc-ci delong --ci wald --omit comparison --include calibration",
    "pooled": f"{BASIC} --score A --patient patient --per-patient highest --choose cost=3 --group age --date dmy "
    "--date-order dmy --period month --where site=North --where site=南院 --where 'age>=25'",
    "grades": "evaluate 2024.csv --truth result --positive malignant --positive suspicious --negative benign "
    "--negative normal --score grade --score-order 2 --score-order 3 --score-order 4A --score-order 4B "
    "--score-order 5 --threshold 4A --case-control --prevalence 0.1 --goal npv=0.9",
    "agreement": "evaluate 2024.csv --truth result --positive malignant --others negative --score reader "
    "--score-positive positive --score-negative negative --agreement",
    "findings": f"{FINDINGS} --all-findings --threshold 0.5 --patient patient --goal sensitivity=0.6 "
    "--goal Edema:sensitivity=0.8 --prevalence Mass:0.02 --include flow --date day --period year",
    "one_finding": f"{FINDINGS} --finding Mass=prob_Mass --finding Mass=A --choose closest",
    "joined": "evaluate scores_2024.csv --join truths_2024.csv --on exam=檢查號 --join-encoding cp950 "
    "--join-header-row 1 --leading-zeros ignore --duplicates leave-out --truth 診斷 --score A --decimal comma "
    "--text-is-missing --encoding utf-8 --group site",
    "everything_on_new_data": "evaluate everything.medeval --data 2025.csv --title 'A year on'",
    "findings_on_new_data": "evaluate findings.medeval --data 2025.csv",
    "models_on_new_data": "evaluate two_models_unopposed.medeval --data 2025.csv --rename marker=",
    "joined_on_new_data": "evaluate joined.medeval --data truths_2025.csv --data scores_2025.csv",
}
"""Those that commit b9de6e4 could run, and saved in `format_1/`. One on new data follows the study that it applies."""

STUDIES = RELEASED | {
    "counted": "evaluate counted.csv --truth truth --score rating --count cases --threshold 4",
    "hidden_rows": "evaluate book.xlsx --sheet Cases --header-row 2 --truth truth --score A --hidden-rows leave-out",
    "new_patients": "evaluate everything.medeval --data 2025.csv --returning leave-out --lang zh-TW",
    "four_counts": "counts --tp 44 --fn 7 --fp 13 --tn 45 --prevalence 0.03 --goal sensitivity=0.8 --ci exact",
    "plan_margin": "plan --sensitivity 0.9 --prevalence 0.2 --margin 0.05 --rows-per-patient 2 --correlation 0.3",
    "plan_goal": "plan --auc 0.85 --prevalence 0.3 --goal 0.75 --power 0.9 --level 0.9",
}


def words_of(name):
    return shlex.split(STUDIES[name])
