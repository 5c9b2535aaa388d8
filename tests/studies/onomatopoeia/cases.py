"""The study's part of the small run, as small_data.py describes."""

from pathlib import Path

import numpy as np

from small_files import FILE, write_lines

# The groups of `planted` each have their own contexts; those of `absent` share all theirs.
SETS = {
    "planted": {
        "rain": ["しとしと", "ぽつぽつ", "ぱらぱら", "じめじめ"],
        "anger": ["ぷんぷん", "むかむか", "がみがみ", "ぷりぷり"],
        "sun": ["ぽかぽか", "ぎらぎら", "じりじり", "てかてか"],
    },
    "absent": {
        "first": ["ごろごろ", "はらはら", "ぐらぐら", "ひやひや"],
        "second": ["ぐつぐつ", "ぞくぞく", "じわじわ", "ばらばら"],
    },
}
RARE_WORD = "しょぼしょぼ"
CONTEXTS = {
    "rain": ("雨 雲 傘 水 霧", "降る 濡れる 落ちる"),
    "anger": ("父 先生 顔 声 客", "怒る 叱る 叫ぶ"),
    "sun": ("太陽 光 夏 空 砂", "照る 輝く 光る"),
    "other": ("猫 石 車 鍋 机 犬 箱 山", "動く 転がる 歩く 回る 走る"),
}
CONFIG = {
    "corpora.stories": {"path": "data/stories", "language": "ja"},
    "spaces.mimetics": {"glosses": "data/mimetics.csv", "language": "ja", "gloss_space": "english"},
    "onomatopoeia": {
        "corpora": ["stories"],
        "sets": "data/sets.csv",
        "word_classes": "data/classes.csv",
        "seeds": 2,
        "dimensions": 16,
        "epochs": 20,
    },
}
CHANGES = {
    "corpora.stories.path": (FILE, "read_corpus@stories onomatopoeia_claims"),
    "corpora.stories.format": ("aozora", "read_corpus@stories"),
    "corpora.stories.obtain": ({"path": "Ask me."}, ""),
    "corpora.stories.encoding": ("cp932", "read_corpus@stories"),
    "corpora.stories.tokens": ("mecab", "read_corpus@stories"),
    "corpora.stories.shards": (3, "tokenise@stories"),
    "onomatopoeia.corpora": (["stories", "jeita"], "fetch gather"),
    "onomatopoeia.sets": (FILE, "join_words word2vec collect_contexts measure_coverage"),
    "onomatopoeia.min_count": (3, "measure_coverage"),
    "onomatopoeia.seeds": (3, "word2vec@3 measure_distances"),
    "onomatopoeia.dimensions": (8, "word2vec"),
    "onomatopoeia.window": (2, "word2vec"),
    "onomatopoeia.epochs": (2, "word2vec"),
    "onomatopoeia.context_window": (1, "collect_contexts"),
    "onomatopoeia.word_classes": (FILE, "classify"),
    "onomatopoeia.glosses": ("mimetics", "glossed_space@mimetics measure_distances"),
    "onomatopoeia.linkage": (["average"], "score_clusters"),
    "onomatopoeia.smallest_effect": (0.3, "onomatopoeia_claims"),
    "onomatopoeia.examples": (1, "collect_contexts"),
}
RERUNS = {
    "seed": "score_clusters separate_groups collect_contexts word2vec@3 measure_distances",
    "alpha": "onomatopoeia_claims",
    "permutations": "score_clusters separate_groups",
}


def write(data: Path) -> None:
    rng = np.random.default_rng(3)
    rows = [
        (name, group, word)
        for name, groups in SETS.items()
        for group, words in groups.items()
        for word in words
    ]
    sentences = [f"雨が{RARE_WORD}降る。"]
    for _, group, word in rows:
        nouns, verbs = (each.split() for each in CONTEXTS.get(group, CONTEXTS["other"]))
        for _ in range(150):
            first, second = rng.choice(nouns, 2)
            sentences.append(f"{first}の{second}が{word}{rng.choice(verbs)}。")
    (data / "stories").mkdir()
    for number, part in enumerate(np.array_split(rng.permutation(sentences), 4)):
        write_lines(data / "stories" / f"{number}.txt", part)
    write_lines(
        data / "sets.csv", ["set,group,word", *map(",".join, rows), f"planted,rain,{RARE_WORD}"]
    )
    write_lines(data / "mimetics.csv", ["word,gloss", *(f"{w},{group}" for _, group, w in rows)])
    classes = (
        f"{word},{group}" for group, words in CONTEXTS.items() for word in " ".join(words).split()
    )
    write_lines(data / "classes.csv", ["word,class", *classes])
