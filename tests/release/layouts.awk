# Reads the assembler's .file lines for our headers, then what `readelf --debug-dump=info` prints. Prints the
# layout of each type that those headers declare.

FNR == NR { is_ours[$2] = 1; next }

# An entry: " <depth><offset>: Abbrev Number: 7 (DW_TAG_member)"
/^ *<[0-9]+><[0-9a-f]+>:/ {
    split($1, head, /[<>]+/)
    id = open_at[head[2]] = "<0x" head[3] ">"
    parent[id] = open_at[head[2] - 1]
    tag[id] = substr($NF, 9, length($NF) - 9)
    next
}

# One of its attributes: " <offset> DW_AT_name : (indirect string, offset: 0x2a): Data1"
$2 ~ /^DW_AT_/ {
    key = substr($2, 7)
    sub(/:$/, "", key)
    value = $0
    sub(/^[^:]*: (\(indirect[^)]*\): )?/, "", value)
    at[id, key] = value
    if (key == "upper_bound") bounds[parent[id]] = bounds[parent[id]] "[" (value + 1) "]"
    if (key == "type" && tag[id] == "typedef") alias[value] = id
    if (key == "type" && tag[id] == "member") holder[value] = id
    if (key == "type" && tag[id] == "formal_parameter") parameters[parent[id]] = parameters[parent[id]] " " value
}

# A type without a name goes by its typedef, or by the member that holds it.
function name_of(id,    own) {
    own = at[id, "name"]
    if (own == "" && id in alias) return name_of(alias[id])
    if (own == "" && id in holder) return name_of(holder[id])
    if (own == "") own = "(unnamed)"
    return tag[parent[id]] == "compile_unit" ? own : name_of(parent[id]) "::" own
}

function spelling(id,    inner, list, count, i, text) {
    if (id == "") return "void"
    inner = at[id, "type"]
    if (tag[id] == "typedef" || tag[id] == "const_type" || tag[id] == "volatile_type") return spelling(inner)
    if (tag[id] == "pointer_type") return spelling(inner) "*"
    if (tag[id] == "reference_type") return spelling(inner) "&"
    if (tag[id] == "array_type") return spelling(inner) bounds[id]
    if (tag[id] != "subroutine_type") return name_of(id)
    count = split(parameters[id], list, " ")
    for (i = 1; i <= count; ++i) text = text (i > 1 ? ", " : "") spelling(list[i])
    return spelling(inner) "(" text ")"
}

# Templates and helpers that are wholly inline never cross into the library.
function is_public(type,    name) {
    if (tag[type] !~ /^(structure|class|union|enumeration)_type$/ || !(at[type, "decl_file"] in is_ours)) return 0
    name = name_of(type)
    return name !~ /</ && (name !~ /^mqport::/ || name ~ /^mqport::(testing::|detail::Statement)/)
}

END {
    for (id in tag) {
        if (is_public(id) && at[id, "byte_size"] != "" && name_of(id) !~ /\(unnamed\)$/)
            print "size", name_of(id), at[id, "byte_size"]
        if (!is_public(parent[id])) continue
        offset = at[id, "data_member_location"] + 0
        if (tag[id] == "inheritance") print "base", name_of(parent[id]), offset, spelling(at[id, "type"])
        if (tag[id] == "enumerator") print "enumerator", name_of(id), at[id, "const_value"]
        if (tag[id] == "member" && at[id, "declaration"] == "" && at[id, "artificial"] == "")
            print "field", name_of(id), offset, spelling(at[id, "type"])
        if (match(at[id, "vtable_elem_location"], /[0-9]+\)$/))
            print "slot", at[id, "linkage_name"], substr(at[id, "vtable_elem_location"], RSTART, RLENGTH - 1)
    }
}
