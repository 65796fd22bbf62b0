import pytest

from medeval_gui.tables.read.files import read_table
from medeval_gui.tables.roles.pairs import propose_pairs


@pytest.mark.parametrize(
    ("head", "rows", "expected"),
    [
        (
            "id,p_lung_mass,prob_Mass,EffusionScore,age,labels",
            [
                "a,0.1,0.2,0.3,50,Mass|Effusion",
                "b,0.4,0.5,0.6,60,Lung mass",
                "c,0.7,0.8,0.9,70,Mass",
                "d,.1,.1,.1,9,Effusion",
            ],
            {"Lung mass": ("p_lung_mass",), "Mass": ("prob_Mass",), "Effusion": ("EffusionScore",)},
        ),
        (
            "AI_edema,Effusion,old_effusion,gt_Edema,new_effusion,Sex",
            ["0.1,1,0.2,yes,0.3,M", "0.4,0,0.5,no,0.6,F", "0.4,-1,0.5,no,0.6,F"],
            {"gt_Edema": ("AI_edema",), "Effusion": ("old_effusion", "new_effusion")},
        ),
        (
            "氣胸,肺炎確診,肺炎機率,AI氣胸分數",
            ["有,陽性,0.2,0.3", "無,陰性,0.5,0.6"],
            {"肺炎確診": ("肺炎機率",), "氣胸": ("AI氣胸分數",)},
        ),
        (
            "label_L1,label_L12,score_L12,score_L1",
            ["1,0,0.2,0.3", "0,1,0.5,0.6"],
            {"label_L12": ("score_L12",), "label_L1": ("score_L1",)},
        ),
        (
            "Indication,Effusion,Effusion_truth,Mass,Effusion_score,Mass_score,Pericardial_Effusion_score",
            ["Effusion,1,0,1,0.2,0.3,0.1", "Mass,0,1,0,0.5,0.6,0.2"],
            {"Effusion_truth": ("Effusion_score",), "Mass": ("Mass_score",)},
        ),
        ("Mass,massive_score,score", ["1,0.2,0.3", "0,0.5,0.6"], {}),
    ],
)
def test_scores_are_paired_by_name_in_any_order(write, head, rows, expected):
    pairs = propose_pairs(read_table(write("\n".join([head, *rows]))), None).pairs
    assert {
        truth.positive[0] if truth.separator else truth.column: scores for truth, scores in pairs.items()
    } == expected
