"""What each part of a wrapper costs. The cheaper it is, the likelier it is to mean the same tomorrow."""

# Of one step of a selector.
NAMED = 0.6  # by `itemprop`, `data-label` or a test hook
CLASS = 1.0
ID = 1.1
TELLING_TAG = 1.3  # a heading, a link, a time
PART_OF_NAME = 1.5  # what stays of a generated class or id
HAS_ATTRIBUTE = 1.7
NUMBERED_CLASS = 1.8
PLAIN_TAG = 2.0
STYLING_CLASS = 2.2
POSITION = 2.5
GENERATED_CLASS = 5.0
STEP = 0.3  # for each step after the first
RUN = 1.0  # a record that is no element of its own
CONTEXT = 0.35  # the share of its own cost that an ancestor adds
REFINEMENT = 2.0  # `:has` and `:not`, which may one day leave records out

# Of where a field looks.
LABEL = 0.5
DOUBTFUL_LABEL = 2.0  # a text before the value that is not marked as a label
CHANGING_LABEL = 2.0  # it has figures
WHOLE_RECORD = 1.5
CAPTION = 0.3  # what a link says
ATTRIBUTE = 1.2
JSON = 2.8
ABOVE = 2.0
ELSEWHERE = 2.5
HIDDEN = 1.5
BESIDE = 2.0  # in the site's frame
TERM = -1.0  # the ontology has the label or the class for this very attribute
SHARED = 3.0  # another field takes the same text
INEXACT = 1.5  # it differs from an example in punctuation
STRAY_SIGNS = 1.5  # and it has some that the example lacks
RUN_TOGETHER = 1.5  # it is cut from a text in which it touches its neighbour, as in "40 hrs185 hp"
JOIN = 1.0
ALTERNATIVE = 1.5
SURROUNDING = 0.5  # each time that the text from which a value is cut doubles
CHANGING_MARKER = 3.0  # the words that a value is found by are a month, or another value
MOST = 11.0  # a way that costs more gives the examples by chance

# Of cleaning.
FORMAT = 0.4
STRIP = 0.4
AFTER_LABEL = 0.6
LESS = 0.8
REPLACE = 1.0
BY_WORD = 1.0
BY_SIGN = 1.2
NTH = 1.2
SPLIT = 1.8
LINE = 1.6
PATTERN = 2.0

# Of a whole wrapper.
UNEXPLAINED = 9.0  # for each value of an example that it does not give
DOUBLING = 2.5  # what it is worth that it finds twice as many records
CUT = 0.7  # the share of its cost that the selector of records counts with
SURPLUS = 0.6  # each time that the text of a record doubles, beyond what its values need
HINTS = 4.0  # and that it finds all those that were found without it
COVERAGE = 10.0  # what it is worth that a field gives a good value in every record
