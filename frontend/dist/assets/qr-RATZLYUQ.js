import{a as o}from"./chunk-DN2BD22V.js";import"./chunk-NESHFZ3M.js";export{o as QrCode};
