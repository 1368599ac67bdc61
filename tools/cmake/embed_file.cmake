# Writes OUTPUT, a C source that holds the bytes of INPUT, if there is one, under NAME.
if(INPUT)
  file(READ ${INPUT} hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
endif()
file(WRITE ${OUTPUT} "#include <stddef.h>
const unsigned char ${NAME}Bytes[] = {${bytes}0};
const size_t ${NAME}Size = sizeof ${NAME}Bytes - 1;
")
