/* What the formats allow and the usual writers do not write, and workbooks that are broken or
 * hostile. */
#include "base/count.h"
#include "handlers/spice/sheet/formats/limits.h"
#include "handlers/spice/sheet/formats/workbook.h"
#include "tests/handlers/spice/sheet/zipped.h"
#include "tests/support/testing.h"

/* The sheet's part comes last, and is left open at its rows. */
#define XLSX_WITH(more_parts)                                                                      \
    "\f_rels/.rels\n<R><Relationship Type='x/officeDocument' Target='/a/book.xml'/></R>"           \
    "\fa/book.xml\n<x:workbook><x:sheets><x:sheet name='S' r:id='1'/></x:sheets></x:workbook>"     \
    "\fa/_rels/book.xml.rels\n<R><Relationship Id='1' Type='x/worksheet' Target='../b/S.xml'/>"    \
    "<Relationship Type='x/sharedStrings' Target='./strings.xml'/>"                                \
    "<Relationship Type='x/styles' Target='/styles.xml'/></R>" more_parts                          \
    "\fb/s.xml\n<worksheet><sheetData>"
#define XLSX XLSX_WITH("")
#define XLSX_END "</sheetData></worksheet>"
#define ODS "\fcontent.xml\n<d><o:body><o:spreadsheet><t:table t:name='S'>"
#define ODS_END "</t:table></o:spreadsheet></o:body></d>"

/* The first sheet as "line:cell|cell " for each row, or the refusal. Releases the archive. */
static void assert_archive(buffer_t archive, const char *expected) {
    book_t book = {0};
    problem_t problem = {0};
    buffer_t got = {0};
    bool valid = workbook_read(&book, archive.data, archive.size, &problem);
    problem_t *fault = valid ? &book.sheets->fault : &problem;
    for (size_t i = 0; !fault->code && i < book.sheets->grid.row_count; i++) {
        const grid_row_t *row = &book.sheets->grid.rows[i];
        buffer_printf(&got, "%s%u", i ? " " : "", row->line);
        for (size_t j = 0; j < row->count; j++)
            buffer_printf(&got, "%c%s", j ? '|' : ':', grid_cell(&book.sheets->grid, row, j));
    }
    if (fault->code ? !strstr(buffer_text(&fault->notice.reason), expected)
                    : strcmp(buffer_text(&got), expected) != 0)
        fail_msg("Expected %s, but got %.300s%s", expected, buffer_text(&got),
                 buffer_text(&fault->notice.reason));
    buffer_free(&got);
    buffer_free(&archive);
    problem_free(&problem);
    book_free(&book);
}

static buffer_t zip_of(const char *parts) {
    return zipped(parts, strlen(parts), ZIP_CM_DEFLATE);
}

static void assert_parts(const char *parts, const char *expected) {
    assert_archive(zip_of(parts), expected);
}

static void assert_repeated(const char *head, const char *unit, size_t count, const char *tail,
                            const char *expected) {
    buffer_t parts = {0};
    buffer_add_text(&parts, head);
    while (count--)
        buffer_add_text(&parts, unit);
    buffer_add_text(&parts, tail);
    assert_archive(zipped(parts.data, parts.size, ZIP_CM_STORE), expected);
    buffer_free(&parts);
}

static void xlsx_cells_may_leave_out_their_places(void **state) {
    (void)state;
    assert_parts(XLSX "<row><c><v>1</v></c><c r='C1'><v>2</v></c><c><v>3</v></c></row><row/>"
                      "<row><c s=''/><c><v>4</v></c></row><row r='9'><c r='B9'><v>6</v></c>"
                      "<c r='A9'><v>5</v></c></row>" XLSX_END,
                 "1:1||2|3 3:|4 9:5|6");
}

static void xlsx_strings_come_in_many_forms(void **state) {
    (void)state;
    assert_parts(
        XLSX_WITH("\fa/strings.xml\n<sst><si><t/></si><si><r><t>a </t></r> <r><t>&amp;b</t></r>"
                  "<rPh><t>ph</t></rPh></si><si><t>_x0041__xD83E__xDEB5__x005F_x0041_</t></si></"
                  "sst>") "<row><c t='s'><v>1</v></c><c t='s'><v>0</v></c><c t='s'><v>2</v></c>"
                          "<c t='inlineStr'><v>0</v><is><t><![CDATA[ <c> ]]></t></is></c>"
                          "<c t='str'><f>A1</f><v></v></c><c><f>A1</f></c><c "
                          "t='b'><v>0</v></c></row>" XLSX_END,
        "1:a &b||A🪵_x0041_|<c>||" BOOK_NO_RESULT "|FALSE");
    assert_parts(XLSX "<row><c t='s'><v>0</v></c></row>" XLSX_END, "a string that is not there");
}

static void xlsx_dates_are_told_by_their_style(void **state) {
    (void)state;
    assert_parts(XLSX_WITH("\fstyles.xml\n<s><numFmts><numFmt numFmtId='164' "
                           "formatCode='[Red]0\\d\" days\"'/>"
                           "<numFmt numFmtId='165' formatCode='[$-407]D.M. hh'/>"
                           "<numFmt numFmtId='166' formatCode='[h]'/></numFmts>"
                           "<cellStyleXfs><xf numFmtId='14'/></cellStyleXfs><cellXfs><xf "
                           "numFmtId='164'/>"
                           "<xf numFmtId='14'/><xf numFmtId='165'/><xf "
                           "numFmtId='166'/></cellXfs></s>") "<row><c><v>0.30000000000000004</v></"
                                                             "c><c s='1'><v>45352</v></c><c "
                                                             "s='2'><v>1.5</v></c>"
                                                             "<c s='3'><v>1.5</v></c><c "
                                                             "t='d'><v>2024-03-01T10:00</v></c><c "
                                                             "s='9'><v>1E2</v></c></row>" XLSX_END,
                 "1:0.3|2024-03-01|1900-01-01 12:00:00|36:00:00|2024-03-01 10:00|100");
}

static void ods_cells_are_their_values_or_their_own_paragraphs(void **state) {
    (void)state;
    assert_parts(
        ODS "<t:table-row-group><t:table-row t:number-rows-repeated='2'>"
            "<t:table-cell o:value-type='percentage' o:value='0.6' "
            "t:number-columns-repeated='2'><p>60%</p></t:table-cell><t:covered-table-cell/>"
            "<t:table-cell><o:annotation><p>note</p></o:annotation> <p>a<s c='2'/>"
            "<span>b</span></p> <p>c</p></t:table-cell></t:table-row></t:table-row-group>"
            "<t:table-row t:number-rows-repeated='1000000'><t:table-cell/></t:table-row>"
            "<t:table-row><t:table-cell o:value-type='float' o:value='0' "
            "x:value-type='error'><p>Err:502</p></t:table-cell>"
            "<t:table-cell o:value-type='time' o:time-value='PT01H30M00S'/></t:table-row>" ODS_END,
        "1:0.6|0.6||a  b\nc 2:0.6|0.6||a  b\nc 1000003:#ERROR!|01:30:00");
}

static void empty_rows_cost_nothing_and_full_ones_are_limited(void **state) {
    (void)state;
    assert_repeated(XLSX, "<row s='1'/>", 1 << 20, "<row><c><v>1</v></c></row>" XLSX_END,
                    "1048577:1");
    assert_parts(XLSX "<row><c r='XFD1'><v>1</v></c></row>" XLSX_END, "past column 1,000");
    assert_parts(ODS "<t:table-row t:number-rows-repeated='99999999999'><t:table-cell><p>1</p>"
                     "</t:table-cell></t:table-row>" ODS_END,
                 "at most 1,000,000 rows");
    assert_parts(ODS
                 "<t:table-row t:number-rows-repeated='99999'><t:table-cell "
                 "t:number-columns-repeated='999'><p>1</p></t:table-cell></t:table-row>" ODS_END,
                 "at most 16,000,000 cells");
    assert_repeated(ODS "<t:table-row t:number-rows-repeated='99999'><t:table-cell><p>", "a", 2000,
                    "</p></t:table-cell></t:table-row>" ODS_END, "MiB of text");
    assert_repeated(ODS, "</t:table><t:table>", LIMIT_SPICE_SHEETS, ODS_END,
                    "at most 1,000 sheets");
}

static void hostile_xml_is_refused(void **state) {
    (void)state;
    assert_parts("\fcontent.xml\n<!DOCTYPE d [<!ENTITY a 'aa'><!ENTITY b '&a;&a;'>]><d>&b;</d>",
                 "XML entities");
    assert_parts("\fcontent.xml\n<!DOCTYPE d SYSTEM 'outside.dtd'><d>&b;</d>", "XML entities");
    assert_parts(XLSX "<row>&b;</row>" XLSX_END, "is not XML");
    assert_repeated(XLSX, "<a>", 100000, "", "nests too deep");
    assert_repeated(XLSX "<row r='", "11111111", LIMIT_SPICE_XML_PARSER_BYTES / 8, "'/>" XLSX_END,
                    "too long a tag");
}

/* Rewrites the unpacked size of the only part, in its own header and in the directory. */
static buffer_t stating_size(buffer_t archive, uint32_t size) {
    char *entry = memmem(buffer_text(&archive), archive.size, "PK\1\2", 4);
    for (size_t i = 0; i < sizeof size; i++)
        archive.data[22 + i] = entry[24 + i] = (char)(size >> 8 * i);
    return archive;
}

static void broken_archives_are_refused(void **state) {
    (void)state;
    assert_archive(stating_size(zip_of(ODS ODS_END), LIMIT_SPICE_UNPACKED_BYTES + 1), "256 MiB");
    assert_archive(stating_size(zip_of(ODS ODS_END), 20), "damaged");
    buffer_t archive = zip_of(ODS ODS_END);
    archive.size -= 30;
    assert_archive(archive, "cut short");
    archive = zipped(ODS ODS_END, strlen(ODS ODS_END), ZIP_CM_STORE);
    *(char *)memmem(buffer_text(&archive), archive.size, "S'", 2) = 'T';
    assert_archive(archive, "corrupt");
}

static void other_files_are_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"\fcards.csv\nore,VP", "no workbook"},
        {"\f_rels/.rels\n<R><Relationship Type='x/officeDocument' Target='d'/></R>\fd\n<document/>",
         "no workbook"},
        {"\fcontent.xml\n<d><o:body><o:text><t:table/></o:text></o:body></d>", "no workbook"},
        {"\fIndex/Document.iwa\n", ".numbers"},
        {"\fxl/workbook.bin\n", ".xlsb"},
        {"\fMETA-INF/manifest.xml\n<m><f><m:encryption-data/></f></m>\fcontent.xml\n?", "password"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_parts(cases[i][0], cases[i][1]);
    for (size_t locked = 0; locked < 2; locked++) {
        buffer_t file = {0};
        buffer_add_text(&file, "\xD0\xCF\x11\xE0");
        for (const char *at = locked ? "EncryptedPackage" : "Workbook"; *at; at++)
            buffer_add(&file, (char[]){*at, '\0'}, 2);
        assert_archive(file, locked ? "password" : "(.xls)");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(xlsx_cells_may_leave_out_their_places),
        cmocka_unit_test(xlsx_strings_come_in_many_forms),
        cmocka_unit_test(xlsx_dates_are_told_by_their_style),
        cmocka_unit_test(ods_cells_are_their_values_or_their_own_paragraphs),
        cmocka_unit_test(empty_rows_cost_nothing_and_full_ones_are_limited),
        cmocka_unit_test(hostile_xml_is_refused),
        cmocka_unit_test(broken_archives_are_refused),
        cmocka_unit_test(other_files_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
