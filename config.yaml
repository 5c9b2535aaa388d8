# The defaults. Edit this file, or override it: snakemake --cores 2 --configfile my.yaml
# Paths are relative to the working folder. docs/config.md has every key.

seed: 1  # decides every random draw
# studies: [phonesthemes, discovery]  # to run and report only some
alpha: 0.05  # significance level, of the papers' tests and the calibrated ones
permutations: 9999  # per calibrated test; the least p is 1 / (permutations + 1)
block: 10  # words in a stratum of neighbours in frequency
wordnet: null  # a folder of WordNet's data files, in place of WordNet 3.0

# Word vectors. glove, gnews, navec, bert_zh, hanlp and wordnet are built in and fetched by name.
# So is wordnet_CODE, for each language that `phonosem languages` lists.
spaces:
  # mine: {path: my.vec, language: en, subwords: false}
  # trained: {corpus: books}
  # field: {glosses: lexicon.lift, language: eno}  # or CLDF, Toolbox, TEI or a table
  # both: {combine: [trained, wordnet_de]}

# Texts. jeita and aozora are built in and fetched by name.
corpora:
  # books: {path: texts.zip, format: aozora, language: ja}

phonesthemes:
  spaces: [glove, gnews]  # the study runs on each
  candidates: [bl, cl, cr, dr, fl, gl, gr, sl, sm, sn, sp, st, sw, tr, tw, wr]  # prefixes to test
  excluded: [sc, sk]  # neither candidates nor baseline
  baseline: letters  # any two letters, or: consonants
  min_words: 10  # smallest baseline cluster
  max_words: 2000  # largest baseline cluster
  stem: all  # stem every lemma, or: unknown (only words that have none)
  min_effect: 0.2  # least mean Cohen's d of the tests won
  similarity_errors: 2  # similarity must exceed the baseline's mean by so many standard errors
  ratio_errors: 3  # words per lemma may exceed the baseline's mean by so many
  labels: 25  # labels induced and evaluated, per prefix and method
  wordnet_penalty: 0.01  # what a hypernym loses per lemma that it does not subsume
  gold_labels: null  # a table (prefix, label), in place of the model-labelled one
  random_sets: 100  # random label sets in the Monte Carlo test
  repeats: 3  # repeats of that test
  ratings: null  # a table (prefix, rating) to correlate with similarity
  smallest_effect: 0.2  # "not supported" needs an interval that rules out this d
  carriers: 3  # top words left out to see whether an effect survives
  allow_subwords: false  # run on a space with subwords: true all the same
  experiment:  # the kit for the human experiment
    method: centroid  # whose labels raters see; or: centred, wordnet
    gold_words: 10  # the commonest gold labels, shown with each item
    items: 10  # per prefix
    pairs: 10  # of an induced and a random word, per item
    min_zipf: 3  # floor for random words; 3 is 100 occurrences in the BNC
    avoid: null  # a list of words never to show
    judgments: null  # a table (rater, question, choice); gives Table 3
    answer_key: null  # a copy of the key made with the stimuli that went out

homophones:
  spaces: [bert_zh]  # the study runs on each
  script: simplified  # or: all, which pairs 为 with its own traditional form 為
  readings: null  # a table (character, reading) that overrides pypinyin
  smallest_effect: 0.2  # "not supported" needs an interval that rules out this d
  characters: [为]  # whose homophones are drawn with t-SNE and UMAP

onomatopoeia:
  corpora: [jeita]  # the study runs on each
  sets: null  # a table (set, group, word), in place of the paper's four sets
  min_count: 10  # rarer words are listed as missing
  seeds: 3  # word2vec runs, counted up from `seed`; or a list of seeds
  dimensions: 50  # of word2vec
  window: 5  # of word2vec
  epochs: 5  # of word2vec
  context_window: 2  # tokens on each side, for context vectors
  word_classes: null  # a table (word, class), in place of the Japanese WordNet
  glosses: null  # a space made from glosses, as a third representation
  linkage: [single]  # any of single, average, complete
  smallest_effect: 0.2  # "not supported" needs an interval that rules out this d
  examples: 5  # sentences shown per word

discovery:
  spaces: [glove]  # the study runs on each
  symbols: auto  # phonemes if pronunciations are known; or: phonemes, letters
  initial: [2]  # lengths of word-initial sequences
  final: [2]  # lengths of word-final sequences
  onsets: true  # test what comes before the first vowel
  rimes: true  # test the last vowel with what follows it
  syllables: auto  # test these syllables or morae: [1, 2] if most words reduplicate, else []
  vowels: null  # the vowels of every space that names none of its own
  units: null  # a table of units (gl-, -ump) to test in place of all the above
  min_words: 10  # smallest group
  roots_only: true  # test one stem of each family, with its forms pooled
  max_syllables: auto  # 1 for English, else mostly 2 in the stem; or a number, or null
  min_zipf: 2  # frequency floor; 2 is once in ten million words
  words: null  # a list of the only words to test
  pattern: null  # a regular expression that tested words match whole
  confirm_in: auto  # more spaces to test the findings in; auto is [wordnet] beside glove
  centre: true  # subtract the tested words' mean vector
  whiten: true  # then shrink the directions along which they vary most
  smallest_effect: 0.2  # "not supported" needs an interval that rules out this d
  labels: 10  # meaning labels per unit
  stimuli: 10  # typical words per significant unit, each with a control
  mantel_words: 4000  # a larger lexicon is sampled for the Mantel test
  allow_subwords: false  # run on a space with subwords: true all the same
  experiment:  # pseudowords and trial lists
    pairs: 20  # for each finding and named unit
    units: []  # further units to make pairs for
    lists: 4  # counterbalanced trial lists

# People's ratings of words, or an axis in a space. vader is built in and fetched by name.
norms:
  # mine: {path: norms.xlsx, language: en, scales: [size]}
  # size: {space: glove, poles: [[small, tiny], [large, huge]]}

ratings:
  norms: [vader]  # the study runs on each
  sounds: null  # your hypotheses, as ["-/i/-", "[nasal]-"]; null tests every common sound and class
  counts: []  # sounds or classes to count in each stem; or: length, syllables
  smallest_effect: 0.2  # "not supported" needs an interval that rules out this d
  stimuli: 10  # pairs of real words for each finding
  predict: []  # new forms to score, spelt or in the IPA between slashes
  symbols: auto  # phonemes if half the words have a pronunciation; or: phonemes, letters
  min_words: 10  # a sound is common if so many stems have it and so many lack it
  allow_subwords: false  # take an axis from a space with subwords: true all the same
  experiment:  # pseudowords and trial lists
    pairs: 20  # for each finding and named unit
    units: []  # further units to make pairs for
    lists: 4  # counterbalanced trial lists

calibration:  # snakemake --cores 2 calibration
  placebos: 500  # data sets of each kind
  permutations: 199  # per placebo
