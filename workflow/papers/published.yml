# What the papers report. A table's rows are named as in the metrics; `paper` is R, P, F and, in Table 1, A.
tables:
  1:
    title: Beats
    measure: beat
    corpora: [songs, chants]
    rows:
      baseline: {label: Every word, paper: [1.0, 0.639, 0.780, 0.281]}
      hmm: {label: HMM on tags, paper: [0.914, 0.853, 0.883, 0.423]}
      words: {label: CRF on words, paper: [0.915, 0.893, 0.904, 0.451]}
      tags: {label: CRF on tags, paper: [0.933, 0.903, 0.918, 0.465]}
      crf: {label: CRF on both, paper: [0.944, 0.923, 0.933, 0.507]}
      no_types: {label: CRF without sentence types, paper: [null, null, 0.934, null]}
      constraint: {label: CRF and constraint, paper: [0.944, 0.925, 0.934, 0.592]}
      proposed: {label: "CRF, constraint and intervals", paper: [0.946, 0.926, 0.936, 0.592]}
      default: {label: Our default}
  3:
    title: Slashes inside sentences
    measure: boundary
    corpora: [stories, reading]
    rows:
      punctuation: {label: Punctuation alone}
      festival_cart: {label: "Festival, CART", paper: [0.290, 0.787, 0.424]}
      festival_probabilistic: {label: "Festival, probabilistic"}
      basic: {label: "CRF, basic features", paper: [0.686, 0.748, 0.715]}
      improved: {label: "CRF, improved features", paper: [0.712, 0.761, 0.735]}
      default: {label: Our default}
  5:
    title: Phrase stress
    measure: phrase_stress
    corpora: [reading]
    rows:
      improved: {label: "CRF, improved features", paper: [0.802, 0.806, 0.804]}
      correct: {label: "CRF, correct slashes", paper: [0.915, 0.922, 0.919]}
      predicted: {label: "CRF, predicted slashes", paper: [0.801, 0.822, 0.811]}
      default_correct: {label: "Our default, correct slashes"}
      default: {label: Our default}
  6:
    title: Sentence stress
    measure: sentence_stress
    corpora: [reading]
    rows:
      improved: {label: "CRF, improved features", paper: [0.857, 0.875, 0.865]}
      correct: {label: "CRF, correct slashes", paper: [0.870, 0.892, 0.881]}
      predicted: {label: "CRF, predicted slashes", paper: [0.862, 0.890, 0.876]}
      default_correct: {label: "Our default, correct slashes"}
      default: {label: Our default}

# Each claims that the first row scores higher than the second or, with `same`, about the same.
findings:
  - {table: 1, rows: [words, hmm], claim: A CRF on words beats the HMM}
  - {table: 1, rows: [tags, hmm], claim: A CRF on tags beats the HMM}
  - {table: 1, rows: [tags, words], claim: Tags alone beat words alone}
  - {table: 1, rows: [crf, tags], claim: Both beat tags alone}
  - {table: 1, rows: [crf, no_types], same: true, claim: Sentence types change little}
  - {table: 1, rows: [constraint, crf], score: A, claim: The constraint gets more chants wholly right}
  - {table: 1, rows: [constraint, crf], same: true, claim: The constraint changes F little}
  - {table: 1, rows: [proposed, constraint], same: true, claim: The interval score changes little}
  - {table: 3, rows: [basic, festival_cart], claim: A CRF beats Festival's CART}
  - {table: 3, rows: [improved, basic], claim: Improved features beat basic ones}
  - {table: 5, rows: [correct, improved], claim: Correct slashes beat improved features}
  - {table: 5, rows: [predicted, improved], claim: Predicted slashes beat improved features}
  - {table: 5, rows: [correct, predicted], claim: Correct slashes beat predicted ones}
  - {table: 6, rows: [correct, improved], claim: Correct slashes beat improved features}
  - {table: 6, rows: [predicted, improved], claim: Predicted slashes beat improved features}

helsinki: {CRF: 0.818, BiLSTM: 0.821, BERT: 0.832}
