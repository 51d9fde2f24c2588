; A per-user installer, which needs no administrator rights.
; windows.py defines VERSION, COPYRIGHT, FOLDER, OUTPUT, ICON and PICTURE.

; NSIS for Windows ships only the 32-bit installer, and 64-bit Wine runs only the 64-bit one.
!if /FileExists "${NSISDIR}/Stubs/lzma_solid-amd64-unicode"
  Target amd64-unicode
!else
  Target x86-unicode
!endif
SetCompressor /SOLID lzma
; Large enough to see that the two programs hold the same modules.
SetCompressorDictSize 64
RequestExecutionLevel user
ManifestDPIAware true

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh

!define PROGRAM "$INSTDIR\Fisher Lab.exe"
!define CONSOLE "$INSTDIR\fisher-lab.exe"
!define UNINSTALLER "$INSTDIR\Uninstall.exe"
!define SHORTCUT "$SMPROGRAMS\Fisher Lab.lnk"
!define PROJECT_TYPE "FisherLab.Project"
!define CLASSES "Software\Classes"
!define INSTALLED "Software\Microsoft\Windows\CurrentVersion\Uninstall\FisherLab"

Name "Fisher Lab"
BrandingText "Fisher Lab ${VERSION}"
InstallButtonText "$(Install)"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Fisher Lab"
InstallDirRegKey HKCU "${INSTALLED}" InstallLocation

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${PICTURE}"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
; The wizard follows the language of Windows. The first is the fallback.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Japanese

LangString Welcome ${LANG_ENGLISH} "Fisher Lab lets you see, understand and use Fisher's linear discriminant.$\r$\n$\r$\nIt will be installed for you alone, and needs no administrator rights.$\r$\n$\r$\n$_CLICK"
LangString Welcome ${LANG_JAPANESE} "Fisher Lab は、フィッシャーの線形判別を見て、理解して、使うためのアプリです。$\r$\n$\r$\n現在のユーザー用にインストールします。管理者権限は必要ありません。$\r$\n$\r$\n$_CLICK"
; The standard Japanese label, with its access key, is too wide for the button.
LangString Install ${LANG_ENGLISH} "&Install"
LangString Install ${LANG_JAPANESE} "インストール"
LangString StillOpen ${LANG_ENGLISH} "Fisher Lab is open. Save your work and close it, then try again."
LangString StillOpen ${LANG_JAPANESE} "Fisher Lab が起動しています。作業を保存して終了してから、再試行してください。"
LangString ProjectName ${LANG_ENGLISH} "Fisher Lab project"
LangString ProjectName ${LANG_JAPANESE} "Fisher Lab プロジェクト"

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName "Fisher Lab"
VIAddVersionKey /LANG=0 ProductVersion "${VERSION}"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 FileDescription "Fisher Lab installer"
VIAddVersionKey /LANG=0 LegalCopyright "${COPYRIGHT}"

; A running program cannot be opened for writing.
!macro WaitUntilClosed PATH
  ${DoWhile} ${FileExists} "${PATH}"
    ClearErrors
    FileOpen $0 "${PATH}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillOpen)" /SD IDCANCEL IDCANCEL`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
!macroend

; Only what the installer put there: the user may have saved files beside the program.
!macro RemoveProgram
  !insertmacro WaitUntilClosed "${PROGRAM}"
  !insertmacro WaitUntilClosed "${CONSOLE}"
  ${If} ${FileExists} "$INSTDIR\_internal\resources\licences\Fisher Lab.txt"
    RMDir /r "$INSTDIR\_internal"
  ${EndIf}
  Delete "${PROGRAM}"
  Delete "${CONSOLE}"
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${FOLDER}\*"
  WriteUninstaller "${UNINSTALLER}"

  ; The shortcut, and the last page's Run, start in this folder.
  StrCpy $OUTDIR "$DOCUMENTS"
  CreateShortcut "${SHORTCUT}" "${PROGRAM}"

  WriteRegStr HKCU "${CLASSES}\.fisher" "" "${PROJECT_TYPE}"
  WriteRegStr HKCU "${CLASSES}\${PROJECT_TYPE}" "" "$(ProjectName)"
  WriteRegStr HKCU "${CLASSES}\${PROJECT_TYPE}\DefaultIcon" "" '"${PROGRAM}",0'
  WriteRegStr HKCU "${CLASSES}\${PROJECT_TYPE}\shell\open\command" "" '"${PROGRAM}" "%1"'
  ${RefreshShellIcons}

  WriteRegStr HKCU "${INSTALLED}" DisplayName "Fisher Lab"
  WriteRegStr HKCU "${INSTALLED}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${INSTALLED}" DisplayIcon "${PROGRAM}"
  WriteRegStr HKCU "${INSTALLED}" Publisher "The Fisher Lab authors"
  WriteRegStr HKCU "${INSTALLED}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${INSTALLED}" UninstallString '"${UNINSTALLER}"'
  WriteRegStr HKCU "${INSTALLED}" QuietUninstallString '"${UNINSTALLER}" /S'
  WriteRegDWORD HKCU "${INSTALLED}" NoModify 1
  WriteRegDWORD HKCU "${INSTALLED}" NoRepair 1
  SectionGetSize 0 $0
  WriteRegDWORD HKCU "${INSTALLED}" EstimatedSize $0
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "${UNINSTALLER}"
  RMDir "$INSTDIR"
  Delete "${SHORTCUT}"

  ReadRegStr $0 HKCU "${CLASSES}\.fisher" ""
  ${If} $0 == "${PROJECT_TYPE}"
    DeleteRegKey HKCU "${CLASSES}\.fisher"
  ${EndIf}
  DeleteRegKey HKCU "${CLASSES}\${PROJECT_TYPE}"
  DeleteRegKey HKCU "${INSTALLED}"
  ${RefreshShellIcons}
SectionEnd
