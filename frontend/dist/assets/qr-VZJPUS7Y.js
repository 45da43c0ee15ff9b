import{a as o}from"./chunk-KVZULLFA.js";import"./chunk-SDS2IOFJ.js";export{o as QrCode};
