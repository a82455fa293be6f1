"""Every weight and threshold of matching. A column's score runs from 0 to 1; a table's support is a sum of them."""

# What a header says
TERM = 1.0
REWORDED = 0.96  # a term with a unit or a date, in the plural, or under a group header
CONTAINED = 0.55  # a term among other words
COVERAGE = 0.3  # added in full when the other words say nothing
GROUP_HEADER = 0.85  # factor when only an upper level has the term
VARIANT = 0.75  # factor for "new cases"
FORMER = 0.6  # factor for "old price"
NEAR_SPELLING = 0.6
ABBREVIATION = 0.55
RANGE_TERM = 0.95  # factor when the term is that of the property's class, not its own
UNKNOWN_VALUES = 0.93  # factor when the concept has known values and the cells are mostly others
MARKUP_NAME = 0.6  # a class, id or itemprop that is a term
EMBEDDED_DATA = 0.9  # factor, so that what a reader sees comes first
CONFIRMED_DATA = 1.0  # the same, where the page shows the value too
UNCONFIRMED_ALONE = 0.88  # factor, on a single-record page, for a figure with no unit or a list of one line
UNMARKED_LIST = 0.95  # factor for a list that only its heading names, and not its markup too
LATER_ITEM = 0.1  # the remoteness of each less trusted item of embedded data
MEASURE_IN_TITLE = 0.8
SOLE_MEASURE = 0.4
NAME_IN_TITLE = 0.5
REMOTE = 0.2  # the share lost by a value that is far from its record's name
MOST_IDLE_FIELDS = 12  # of a card; a box with more is a part of the page, not a record
HEADING = 5  # the least weight of one
FAR = 150  # lines
APART = 600  # text nodes: the required labels of one record are never farther from each other
NEAR = 30  # how far from a name or a label an unmistakable value may stand with no label
BY_NAME = 3  # lines
BESIDE = 6  # the same for a faint sign

# What a header is like, under a broad ontology
SAME_WORDS = 0.85  # in another order or inflection, or less a word such as "total"
KINDRED_TERM = 0.7  # the term of a property that has the same translations
TERM_AT_HEAD = 0.65  # "staffed beds" for "bed count"
HEAD_OF_TERM = 0.6  # "format" for "programme format"
FORM_ALONE = 0.5  # "year" for the class's only date
NAME_WORD = 0.9  # "title"
HEAD_OF_CLASS = 0.75  # "party" for "political party"
SUBCLASS_TERM = 0.8
SUPERCLASS_TERM = 0.7
QUALIFIED_CLASS = 0.7  # "cited book"
QUALIFIED_NAME = 0.5  # "English name"
SUBJECT = 0.3  # the first column of distinct words
DISTINCT = 0.7  # the least share of different texts among names

# What cells show; each is scaled by the share of cells that show it
KNOWN_VALUES = 0.9
TIGHT_PATTERN = 0.8
LOOSE_PATTERN = 0.55  # one that fits ordinary words or any small number
CODE = 0.55  # a code of another pattern than the concept's
KEYWORD = 0.65
UNIT = 0.6
CLASS_TERM_IN_CELLS = 0.6
FEW_VALUES = 4  # cells for each different text, from which a column holds kinds and no names
LEADING_TEXT = 0.25  # the first text of a record is often its name
EMPHASIS = 0.4
CELLS_AT_MOST = 0.9
UNKNOWN_HEADER = 0.9  # factor, since a column with no header is the likelier
OUTRANKED = 0.6  # factor when a header that has a term speaks otherwise
LEAST_SHARE = 0.5
LEAST_SHARE_OF_VALUES = 0.25  # an ontology seldom lists every value
CELLS_BEHIND_HEADER = 0.02  # cells only choose between columns whose headers fit equally
SAMPLE = 24

# What shows that links are an attribute's
LINK_CAPTION = 0.8  # their words are a term or have a keyword
LINK_CAPTION_IN_PART = 0.55  # they have a term among others
LINK_HEADER = 0.7
LINK_TARGET = 0.6
LINK_ON_NAME = 0.5
LINK_ON_KEY = 0.45

# Assigning
CLEARLY_FEWER = 0.7  # of two fields that fit alike, one that has under this share of the other's values yields
STRONG = 0.45  # below this, cells alone do not overrule a header that is no term
LEAST_SCORE = 0.1
TIE = 0.004

# Choosing a class
ENOUGH = 1.25
VOUCHED = 3 * ENOUGH  # by a rule or a wrapper: it outweighs all that can speak against a class
GENERIC = 0.6  # factor for headers that tables of any domain have: "name", or the name of a related class
UNCONFIRMED = 0.8  # factor for a header whose cells have none of the concept's keywords or patterns
CLASS_IN_HEADER = 0.5
CLASS_IN_TITLE = 0.5
CLASS_IN_MARKUP = 0.3
FIGURE_BY_NAME = 0.3
DECLARED_TYPE = 0.5
UNDECLARED = 0.5  # factor for the embedded data of a page that is not declared to be of the class
OWN_KEYS = 3  # that must be terms, in embedded data that is declared to be of another type
LINK = 0.3  # factor, since records of any kind have links
NEEDS_NO_NAME = 0.3
CUT_OUT = 0.15  # in choosing between a table as it is and with its cells split
FILLED_BY_TITLE = 0.25
LEAST_FILLED = 0.1
UNEXPLAINED = 0.1  # taken off for each column that fits nothing
MOST_UNEXPLAINED = 0.6
COVERED = 0.4  # a page that gives this share of a class's attributes may have any number of other labels
MOST_RIVALS = 3  # unlabelled values for a required attribute of a single record
MENU_LINKS = 4  # from so many links, each on a line of its own, a text is a menu and no single value
UNLABELLED = 0.5  # factor for a value that is found somewhere in a page, with no label

# Selecting among regions
LEFT_OVER = 0.01  # taken off for each value that a region holds and does not explain
SWALLOWED = 0.3  # and for each that is the key of another record
TOLD = 0.6  # what a value from a title counts for
STRAY_RECORD = 0.2  # and for each record that lacks a required value and stands apart
OUTDONE = 1.2  # how many times more a list must explain than a table with no header, to replace it
FAR_BELOW = 0.6  # a list with under this share of the support of the page's best is dropped

# Choosing a class under a broad ontology
ANY_CLASS = 0.55  # the share lost by a property that every class has; a rarer one loses less
MANY_CLASSES = 16  # a schema with fewer has less of a chance fit to fear
ONE_RECORD = 0.5  # what a single record needs beyond a table, among many classes
ALL_COMMON = 0.8  # the most that such properties and a name add up to
OUT_OF_RANGE = 0.3  # factor for a column whose cells are not of the property's range
CLASS_IN_PLURAL = 0.95
CLASS_IN_SINGULAR = 0.4
SUBCLASS_IN_TITLE = 0.7  # factor
IN_NOTE = 0.6  # factor for the singular in the plain text beside a table
