#include "backend/identity.h"

#include "core/support/file.h"
#include "core/support/hash.h"

#include <fcntl.h>
#include <gelf.h>
#include <unistd.h>

uint64_t file_identity(const char *path) {
    uint64_t identity = file_stamp(path);
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return identity;
    elf_version(EV_CURRENT);
    Elf *elf = elf_begin(fd, ELF_C_READ, NULL);
    size_t names = 0;
    elf_getshdrstrndx(elf, &names);
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        GElf_Shdr header;
        bool wanted = gelf_getshdr(section, &header) &&
                      string_equal(elf_strptr(elf, names, header.sh_name), ".note.gnu.build-id");
        const Elf_Data *data = wanted ? elf_rawdata(section, NULL) : NULL;
        if (data)
            identity = hash_bytes(data->d_buf, data->d_size);
    }
    elf_end(elf);
    close(fd);
    return identity;
}
