# need_node_modules(FOLDER)
# Installs the npm packages that the folder's lock file names, unless they are there.
function(need_node_modules folder)
  if(NOT EXISTS ${folder}/node_modules/.package-lock.json)
    find_program(NPM npm REQUIRED)
    execute_process(COMMAND ${NPM} ci --silent --no-audit --no-fund WORKING_DIRECTORY ${folder} COMMAND_ERROR_IS_FATAL ANY)
  endif()
endfunction()
