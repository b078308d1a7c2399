#include "handlers/spice/sheet/cells/vocabulary.h"

#include <ctype.h>
#include <strings.h>

#include "base/count.h"
#include "handlers/request/fields.h"
#include "handlers/spice/cards/spelling.h"

/* No name that is known here is longer, so longer text is never folded. */
enum {
    LONGEST_NAME = 100,
    LONGEST_SUMMARY = 12
};

/* Lists are in lower case. `whole` is for a name with its words run together, `last` for the last
 * of several words, and `any` for any word. The first row that fits decides. */
static const struct {
    meaning_t meaning;
    const char *whole, *last, *any;
} entries[] = {
    {MEANS_POINTS,
     "vp|vps|pv|points|point|pts|score|victorypoints|victorypoint|victorypts|勝利点|得点|点数|点|"
     "ポイント|勝点|punkte|siegpunkte|pointsdevictoire|puntos|puntosdevictoria|pontos|punti|punten|"
     "punkty|очки|分数|胜利点|점수|승점|★|⭐|pointvalue|pointsvalue|vpvalue|puntivittoria|"
     "pontosdevitória|overwinningspunten|punktyzwycięstwa|poäng|poeng|pisteet|победныеочки|по|"
     "得分|分數|勝利點|",
     "", ""},
    {MEANS_POINTS_LETTER, "p|", "", ""},
    {MEANS_DERIVED,
     "total|totals|sum|totalcost|totalprice|totalresources|totalgems|totalcubes|average|avg|mean|"
     "合計|計|合計コスト|効率|summe|gesamt|somme|",
     "", "ratio|efficiency|"},
    {MEANS_ID,
     "id|no|nr|num|number|index|idx|cardid|cardno|cardnumber|rowid|rownumber|row|serial|code|"
     "guid|sku|uid|uuid|unnamed0|n°|nº|№|番号|通し番号|nummer|numéro|número|line|pk|position|"
     "createdat|updatedat|",
     "id|ids|no|nr|number|index|order|", ""},
    {MEANS_POINTS_LIKE, "prestige|victory|prestigepoints|totalpoints|名声|威信|", "",
     "vp|vps|pv|points|pts|score|勝利点|"},
    {MEANS_COST,
     "cost|costs|price|spices|コスト|費用|必要資源|スパイス|kosten|preis|coût|cout|prix|"
     "coste|costo|custo|koszt|kostnad|цена|стоимость|费用|비용|",
     "", ""},
    {MEANS_DERIVED_LIKE, "value|worth|netto|差|", "",
     "net|total|sum|balance|diff|difference|delta|surplus|profit|"},
    {MEANS_COST_LIKE,
     "spice|resources|gems|cubes|goods|recipe|ingredients|materials|requires|requirement|"
     "requirements|needs|pay|input|inputs|資源|材料|",
     "cost|costs|price|", ""},
    {MEANS_NAME,
     "name|cardname|card|title|cardtitle|nameen|名前|名称|カード名|カード|nom|nombre|nome|naam|"
     "nazwa|namn|название|이름|karte|carte|carta|",
     "name|", ""},
    {MEANS_COPIES,
     "quantity|qty|count|amount|cardcount|ofcards|numberofcards|indeck|numberindeck|numindeck|"
     "numcards|frequency|枚数|"
     "数量|anzahl|quantité|cantidad|",
     "", "copies|qty|"},
    {MEANS_LABEL,
     "level|lvl|lv|tier|age|era|rank|stage|phase|round|year|date|page|version|edition|set|deck|"
     "expansion|color|colour|suit|faction|class|slot|rarity|type|category|group|players|minplayers|"
     "maxplayers|playercount|note|notes|"
     "comment|comments|description|text|effect|image|レベル|時代|種類|備考|メモ|stufe|jahr|niveau|"
     "nivel|livello|width|height|",
     "level|tier|year|date|page|version|type|limit|capacity|rank|", ""},
};

static bool is_in_word(char byte) {
    return byte & 0x80 || isalnum((unsigned char)byte);
}

/* Moves *at to the next word, and returns its length, or 0. */
static size_t next_word(const char **at) {
    while (**at && !is_in_word(**at))
        ++*at;
    size_t size = 0;
    while (is_in_word((*at)[size]))
        size++;
    return size;
}

static bool has_word(const char *key, const char *list) {
    for (size_t size; *list && (size = next_word(&key)); key += size)
        if (spelling_is_among(key, size, list))
            return true;
    return false;
}

/* Runs the words together, up to a remark in brackets. Returns where the last of them starts. */
static size_t join_words(const char *key, buffer_t *whole) {
    const char *remark = *key ? strpbrk(key + 1, "([") : NULL;
    size_t last = 0;
    for (size_t size; (size = next_word(&key)) && (!remark || key < remark); key += size) {
        last = whole->size;
        buffer_add(whole, key, size);
    }
    buffer_text(whole);
    return last;
}

static meaning_t meaning_of(const char *key, const buffer_t *whole, size_t last) {
    if (strcmp(key, "#") == 0)
        return MEANS_ID;
    if ((strchr(key, '/') || has_word(key, "per|")) && has_word(key, "vp|pv|points|point|pts|"))
        return MEANS_DERIVED;
    for (size_t i = 0; i < COUNT_OF(entries); i++)
        if (spelling_is_among(whole->data, whole->size, entries[i].whole) ||
            (last && spelling_is_among(whole->data + last, whole->size - last, entries[i].last)) ||
            has_word(key, entries[i].any))
            return entries[i].meaning;
    return MEANS_NOTHING;
}

/* ShopId, scoreGain and VPValue are two words each, but VPs is one. */
static void split_at_capitals(const char *name, char *split) {
    for (const unsigned char *at = (const unsigned char *)name; *at; at++) {
        *split++ = (char)*at;
        if (isupper(at[1]) && (islower(*at) || (isupper(*at) && islower(at[2]) && islower(at[3]))))
            *split++ = ' ';
    }
    *split = '\0';
}

meaning_t vocabulary_meaning(const char *name) {
    if (strnlen(name, LONGEST_NAME) == LONGEST_NAME)
        return MEANS_NOTHING;
    buffer_t key = {0}, whole = {0};
    char split[2 * LONGEST_NAME];
    split_at_capitals(name, split);
    size_t last = join_words(spelling_key(&key, split), &whole);
    meaning_t meaning = meaning_of(key.data, &whole, last);
    buffer_free(&key);
    buffer_free(&whole);
    return meaning;
}

static bool has_word_in_any_case(const char *text, const char *list) {
    char split[2 * LONGEST_NAME] = "";
    if (strnlen(text, LONGEST_NAME) < LONGEST_NAME)
        split_at_capitals(text, split);
    for (char *at = split; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return has_word(split, list);
}

bool vocabulary_speaks_of_cost(const char *name) {
    return has_word_in_any_case(name, "cost|costs|price|");
}

bool vocabulary_speaks_of_money(const char *name) {
    return has_word_in_any_case(name, "gold|coin|coins|money|credits|cash|silver|");
}

bool vocabulary_speaks_of_worth(const char *name) {
    return has_word_in_any_case(name, "value|worth|reward|glory|fame|honor|honour|renown|stars|"
                                      "influence|reputation|mana|");
}

bool vocabulary_speaks_of_gain(const char *name) {
    return has_word_in_any_case(
        name,
        "bonus|reward|rewards|gain|gains|gives|provides|produces|"
        "production|income|output|return|discount|give|produce|prod|yield|yields|grants|out|");
}

bool vocabulary_speaks_of_record(const char *name) {
    return has_word_in_any_case(name, "rating|playtests|plays|wins|winrate|released|pg|width|"
                                      "height|img|image|sprite|font|");
}

bool vocabulary_speaks_of_condition(const char *text) {
    return has_word_in_any_case(text, "per|each|every|for|if|or|condition|");
}

bool vocabulary_names_rewards(const char *name) {
    return has_word_in_any_case(name, "reward|rewards|effect|effects|gain|gains|gives|benefits|");
}

unsigned vocabulary_of_part(const char *name) {
    static const struct {
        unsigned bits;
        const char *words;
    } parts[] = {
        {PART_COST, "cost|costs|price|kosten|preis|"},
        {PART_COST | PART_THING, "currency|währung|"},
        {PART_THING, "resource|resources|res|material|materials|mat|ingredient|ingredients|input|"
                     "requirement|req|good|gem|energy|ressource|rohstoff|recurso|"},
        {PART_KIND, "type|types|kind|id|unit|name|"},
        {PART_KIND | PART_COLOUR, "color|colour|element|suit|"},
        {PART_AMOUNT, "amount|amounts|amt|qty|quantity|quantities|count|counts|number|num|n|value|"
                      "menge|anzahl|quantité|cantidad|"},
    };
    char words[LONGEST_NAME];
    size_t size = strnlen(name, LONGEST_NAME);
    if (size == LONGEST_NAME)
        return 0;
    for (size_t i = 0; i <= size; i++)
        words[i] = spelling_is_digit(name[i]) ? ' ' : name[i];
    unsigned bits = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        bits |= has_word_in_any_case(words, parts[i].words) ? parts[i].bits : 0;
    if (!bits || vocabulary_speaks_of_gain(words))
        return 0;
    meaning_t meaning = vocabulary_meaning(words);
    bool is_cost = meaning == MEANS_COST || (meaning == MEANS_COST_LIKE && bits & PART_COST);
    return bits | (is_cost ? PART_ENDS_IN_COST : 0);
}

bool vocabulary_names_rates(const char *label) {
    buffer_t key = {0}, whole = {0};
    if (strnlen(label, LONGEST_NAME) < LONGEST_NAME)
        join_words(spelling_key(&key, label), &whole);
    bool names =
        whole.size &&
        spelling_is_among(whole.data, whole.size,
                          "value|values|valueperunit|unitvalue|resourcevalue|"
                          "resourcevalues|worth|weight|weights|rate|rates|multiplier|wert|");
    buffer_free(&key);
    buffer_free(&whole);
    return names;
}

bool vocabulary_speaks_of_summary(const char *label) {
    return has_word_in_any_case(label, "total|totals|subtotal|sum|sums|average|averages|avg|mean|"
                                       "all|overall|summe|gesamt|durchschnitt|moyenne|promedio|");
}

summary_t vocabulary_summary(const char *label) {
    if (spelling_is_digit(*label))
        return SUMMARY_NONE;
    bool opens_so = strncasecmp(label, "total", strlen("total")) == 0;
    char word[LONGEST_SUMMARY];
    size_t size = 0;
    for (; *label && *label != '(' && size < sizeof word; label++)
        if (is_in_word(*label))
            word[size++] = (char)tolower((unsigned char)*label);
    if (size == sizeof word)
        return opens_so ? SUMMARY_LIKE : SUMMARY_NONE;
    if (spelling_is_among(word, size,
                          "total|totals|subtotal|grandtotal|sum|合計|小計|総計|計|summe|gesamt|"
                          "totale|totaux|somme|suma|Σ|"))
        return SUMMARY_TOTAL;
    if (opens_so)
        return SUMMARY_LIKE;
    if (spelling_is_among(word, size, "min|max|count|"))
        return SUMMARY_EXTREME;
    return spelling_is_among(
               word, size,
               "average|averages|avg|mean|median|minimum|maximum|stdev|stddev|平均|moyenne|")
               ? SUMMARY_STATISTIC
               : SUMMARY_NONE;
}
