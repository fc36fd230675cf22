@echo off
rem Runs Onsager. JAVA_HOME chooses the JDK; ONSAGER_OPTS adds JVM options, such as -Xmx16g.
setlocal DisableDelayedExpansion
for %%I in ("%~dp0..") do set "ONSAGER_ROOT=%%~fI"

set "ONSAGER_JAVA="
if defined JAVA_HOME set "ONSAGER_JAVA=%JAVA_HOME%\bin\java.exe"
if not defined JAVA_HOME for %%I in (java.exe) do set "ONSAGER_JAVA=%%~$PATH:I"
if not exist "%ONSAGER_JAVA%" goto missing

"%ONSAGER_JAVA%" "@%ONSAGER_ROOT%\libexec\jvm.options" "-Donsager.home=%ONSAGER_ROOT%" --add-modules=jdk.incubator.vector %ONSAGER_OPTS% -cp "%ONSAGER_ROOT%\lib\*" org.onsager.app.cli.Main %*
exit /b %ERRORLEVEL%

:missing
>&2 echo error: Cannot find java.exe. Install JDK 17 or later, or correct JAVA_HOME.
exit /b 2
