# Writes OUTPUT, a C file that defines SYMBOL as the text of the kernel file INPUT.
# Each #include "..." is replaced by its file under ROOT, with #line marks so that build logs name real lines.
# A file's first #include must not be conditional unless all of them are, since later ones are dropped.

cmake_minimum_required(VERSION 3.18)

function(expand path name result)
  file(READ "${path}" rest)
  set(text "#line 1 \"${name}\"\n")
  set(line 1)
  while(rest MATCHES "#include \"([^\"]+)\"")
    set(directive "${CMAKE_MATCH_0}")
    set(included "${CMAKE_MATCH_1}")
    string(FIND "${rest}" "${directive}" start)
    string(LENGTH "${directive}" length)
    math(EXPR end "${start} + ${length}")
    string(SUBSTRING "${rest}" 0 ${start} before)
    string(SUBSTRING "${rest}" ${end} -1 rest)
    string(REGEX REPLACE "[^\n]" "" newlines "${before}")
    string(LENGTH "${newlines}" lines)
    math(EXPR line "${line} + ${lines}")
    string(APPEND text "${before}")
    get_property(seen GLOBAL PROPERTY seen_files)
    if(NOT included IN_LIST seen)
      set_property(GLOBAL APPEND PROPERTY seen_files "${included}")
      expand("${ROOT}/${included}" "${included}" inner)
      math(EXPR next "${line} + 1")
      string(APPEND text "${inner}#line ${next} \"${name}\"")
    endif()
  endwhile()
  set(${result} "${text}${rest}" PARENT_SCOPE)
endfunction()

file(RELATIVE_PATH name "${ROOT}" "${INPUT}")
expand("${INPUT}" "${name}" source)
# An array, because compilers limit the length of a string literal.
string(HEX "${source}" hex)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
file(WRITE "${OUTPUT}" "const char ${SYMBOL}[] = {${bytes}0};\n")
